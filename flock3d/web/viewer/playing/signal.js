// Decoding what `signals.py` encoded. A frame is decoded when it is asked for, from the few that predict it.

import { cached } from "flock3d/cache.js";

/** @typedef {[number, [number, number][]][]} Predictors each frame in the order stored, with its nodes and their weights */
/**
 * @typedef {object} Encoded
 * @property {number} width
 * @property {number} quantum
 * @property {ArrayLike<number>} counts
 * @property {ArrayLike<number>} gaps
 * @property {ArrayLike<number>} corrections
 * @property {boolean} [isWhole]
 */

const CACHED_FRAMES = 40; // the nodes of every level, for frames that are played in order

export class Signal {
  /** @type {Map<number, {nodes: [number, number][], first: number, end: number}>} */
  #index = new Map();
  /** @type {Map<number, Float64Array>} by frame */
  #cache = new Map();

  /** @param {Encoded} encoded @param {Predictors} predictors @param {number} birdCount */
  constructor(encoded, predictors, birdCount) {
    this.encoded = encoded;
    this.size = birdCount * encoded.width;
    let first = 0;
    predictors.forEach(([frame, nodes], position) => {
      const end = first + encoded.counts[position];
      this.#index.set(frame, { nodes, first, end });
      first = end;
    });
  }

  /** @param {number} frame @returns {Float64Array} the numbers of each bird in turn */
  at(frame) {
    return cached(this.#cache, frame, () => this.#decode(frame), CACHED_FRAMES);
  }

  /** @param {number} frame */
  #decode(frame) {
    const entry = this.#index.get(frame);
    if (!entry) throw new RangeError(`a segment has no frame ${frame}`);
    const values = new Float64Array(this.size);
    for (const [node, weight] of entry.nodes) {
      const known = this.at(node);
      for (let index = 0; index < values.length; index++) values[index] += weight * known[index];
    }
    const { width, quantum, gaps, corrections } = this.encoded;
    let bird = -1;
    for (let index = entry.first; index < entry.end; index++) {
      bird += gaps[index] + 1;
      for (let axis = 0; axis < width; axis++) {
        const zigzag = corrections[axis * gaps.length + index];
        values[bird * width + axis] += quantum * (zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2);
      }
    }
    return values;
  }
}
