// The scene's own changes to the view, from `view.py`.

/** @import {Content, Values} from "flock3d/content.js" */

const TOLERANCE = 1e-6; // s

export class Cues {
  #cues;
  #initial;
  #fired = 0;

  /** @param {Content} content */
  constructor({ cues, view }) {
    this.#cues = cues;
    this.#initial = view;
  }

  /** What has changed since the last call. An earlier time undoes the later cues. @param {number} time s */
  changesAt(time) {
    /** @type {Values} */
    const changes = {};
    if (this.#cues[this.#fired - 1]?.time > time + TOLERANCE) {
      for (const cue of this.#cues.slice(0, this.#fired)) {
        for (const key of Object.keys(cue.set)) changes[key] = this.#initial[key];
      }
      this.#fired = 0;
    }
    while (this.#cues[this.#fired]?.time <= time + TOLERANCE) Object.assign(changes, this.#cues[this.#fired++].set);
    return changes;
  }
}
