// Undo and redo of settings. Each is a change, so the flock flies on.

/** @import {Values} from "flock3d/content.js" */
/** @typedef {{before: Values, after: Values}} Entry */

export class History {
  /** @type {Entry[]} */
  done = [];
  /** @type {Entry[]} */
  undone = [];
  #isDragging = false;

  /** All the changes of one drag make one entry. @param {Entry} entry @param {boolean} isDragging */
  add({ before, after }, isDragging) {
    if (!Object.keys(after).length) return;
    const earlier = isDragging && this.#isDragging ? this.done.pop() : null;
    this.done.push({ before: { ...before, ...earlier?.before }, after: { ...earlier?.after, ...after } });
    this.undone = [];
    this.#isDragging = isDragging;
  }

  endDrag() {
    this.#isDragging = false;
  }

  /** The changes to make. */
  undo() {
    return this.#move(this.done, this.undone)?.before ?? {};
  }

  redo() {
    return this.#move(this.undone, this.done)?.after ?? {};
  }

  /** @param {Entry[]} from @param {Entry[]} to */
  #move(from, to) {
    this.endDrag();
    const entry = from.pop();
    if (entry) to.push(entry);
    return entry;
  }
}
