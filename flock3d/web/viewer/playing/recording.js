// Playing what `recording.py` recorded. It has the same interface as a `Flight`.

import { cached } from "flock3d/cache.js";
import { RecordedSpecies } from "flock3d/playing/segment.js";

/** @import {Frame} from "flock3d/frame.js" */

const CACHED_SEGMENTS = 2; // the frames that are blended may lie in two
const CACHED_FRAMES = 3;
const MAX_PHASE_ERROR = 4; // beats

export class Recording {
  /** The frame that is shown, or the later of the two that are blended. */
  steps = 0;
  share = 1;
  #content;
  /** @type {number[]} the first frame of each segment */
  #firsts = [];
  /** @type {Map<number, RecordedSpecies[][]>} by segment, each side's species */
  #segments = new Map();
  /** @type {Map<number, Frame[]>} */
  #frames = new Map();

  /** @param {any} content */
  constructor(content) {
    this.#content = content;
    this.dt = /** @type {number} */ (content.interval);
    this.start = /** @type {number} */ (content.start);
    this.lastStep = content.length - 1;
    let first = 0;
    for (const segment of content.segments) {
      this.#firsts.push(first);
      first += segment.length;
    }
  }

  get time() {
    return this.start + this.steps * this.dt;
  }

  /** One for each side. */
  frames() {
    return this.#framesAt(this.steps);
  }

  sides() {
    const before = this.#framesAt(Math.max(this.steps - 1, 0));
    return this.frames().map((after, side) => {
      const earlier = this.share < 1 ? withWingsNotAhead(before[side] ?? after, after) : after;
      return { before: earlier, after, share: this.share, steering: null };
    });
  }

  captions() {
    return /** @type {string[]} */ (this.#content.captions);
  }

  /** What the tracks' file calls an animal. @param {number} id @returns {string} */
  nameOf(id) {
    return this.#content.names[id] ?? String(id);
  }

  /** @param {number} step */
  seek(step) {
    this.steps = Math.min(Math.max(step, 0), this.lastStep);
    this.share = 1;
  }

  reset() {
    this.seek(0);
  }

  /** It begins again when it ends. @param {number} seconds */
  advance(seconds) {
    const position = this.steps - 1 + this.share + seconds / this.dt;
    const isOver = this.steps === this.lastStep && this.share === 1;
    this.seek(isOver ? 0 : Math.ceil(position));
    if (this.steps) this.share = Math.min(position - this.steps + 1, 1);
  }

  /** @param {number} step @returns {Frame[]} */
  #framesAt(step) {
    return cached(this.#frames, step, () => this.#decodeFrames(step), CACHED_FRAMES);
  }

  /** @param {number} step @returns {Frame[]} */
  #decodeFrames(step) {
    const index = this.#firsts.findLastIndex((first) => first <= step);
    const sides = cached(this.#segments, index, () => this.#decodeSegment(index), CACHED_SEGMENTS);
    const time = this.start + step * this.dt;
    return sides.map((side) => ({ time, species: side.map((each) => each.at(step - this.#firsts[index])) }));
  }

  /** @param {number} index @returns {RecordedSpecies[][]} */
  #decodeSegment(index) {
    /** @type {{predictors: any, sides: any[][]}} */
    const { predictors, sides } = this.#content.segments[index];
    return sides.map((side) => side.map((each) => new RecordedSpecies(each, predictors, this.dt)));
  }
}

/**
 * Compression can make a wing's phase go back a little, which blending would take for a whole period forward.
 * @param {Frame} before @param {Frame} after
 */
function withWingsNotAhead(before, after) {
  before.species.forEach(({ ids, wingPhases }, index) => {
    const later = after.species[index];
    for (let row = 0, match = 0; later && row < ids.length; row++) {
      while (later.ids[match] < ids[row]) match++;
      const lead = later.ids[match] === ids[row] ? wingPhases[row] - later.wingPhases[match] : 0;
      if (lead > 0 && lead < MAX_PHASE_ERROR) wingPhases[row] = later.wingPhases[match];
    }
  });
  return before;
}
