// One species in a segment of a recording, as `segments.py` wrote it.

import { Signal } from "flock3d/playing/signal.js";
import { wrap } from "flock3d/picture/vectors.js";

/** @import {Birds} from "flock3d/frame.js" */
/** @import {Predictors} from "flock3d/playing/signal.js" */

const ABSENT = 4;
const MAX_SETTLING = 3;
const NON_FINITE = [Infinity, -Infinity, NaN]; // the classes from 1, of `_float_classes` in `segments.py`

export class RecordedSpecies {
  #encoded;
  #ids;
  #states; // for each frame, of each bird

  /** @param {any} encoded @param {Predictors} predictors @param {number} interval s */
  constructor(encoded, predictors, interval) {
    this.#encoded = encoded;
    this.interval = interval;
    this.#ids = cumulative(encoded.idSteps);
    this.#states = decodedStates(encoded, predictors.length, this.#ids.length);
    const signal = (/** @type {any} */ each) => new Signal(each, predictors, this.#ids.length);
    this.positions = signal(encoded.positions);
    this.pose = mapValues(encoded.pose, signal);
    this.channels = mapValues(encoded.channels, (each) => mapValues(each, signal));
  }

  /** @param {number} frame @returns {Birds} */
  at(frame) {
    const states = this.#states[frame];
    const rows = new Int32Array(states.length).map((_, row) => row).filter((row) => states[row] !== ABSENT);
    const decoded = (/** @type {Signal} */ signal) => gathered(signal, frame, rows);
    const pose = mapValues(this.pose, decoded);
    const velocities = this.#velocities(frame, rows);
    const headings = headingsOf(velocities, pose.headings, this.#encoded.stillSpeed);
    return {
      name: this.#encoded.name,
      ids: rows.map((row) => this.#ids[row]),
      positions: decoded(this.positions),
      velocities,
      headings,
      ups: upsOf(headings, pose.rolls),
      states: rows.map((row) => states[row]),
      wingPhases: clamped(pose.wingPhases, Infinity),
      efforts: clamped(pose.efforts, 1),
      settling: clamped(pose.settling, MAX_SETTLING),
      channels: mapValues(this.channels, ({ values, classes }) => withNonFinite(decoded(values), decoded(classes))),
    };
  }

  /** Central differences, or one-sided ones for a bird that comes or goes. @param {number} frame @param {Int32Array} rows */
  #velocities(frame, rows) {
    const { reach, period } = this.#encoded;
    const first = Math.max(frame - reach, 0);
    const last = Math.min(frame + reach, this.#states.length - 1);
    const [earlier, now, later] = [first, frame, last].map((each) => this.positions.at(each));
    const velocities = new Float32Array(3 * rows.length);
    rows.forEach((row, index) => {
      const wasThere = this.#states[first][row] !== ABSENT;
      const staysThere = this.#states[last][row] !== ABSENT;
      const seconds = ((staysThere ? last : frame) - (wasThere ? first : frame)) * this.interval;
      for (let axis = 0; seconds && axis < 3; axis++) {
        const move = (staysThere ? later : now)[3 * row + axis] - (wasThere ? earlier : now)[3 * row + axis];
        velocities[3 * index + axis] = wrap(move, period[axis]) / seconds;
      }
    });
    return velocities;
  }
}

/** @param {ArrayLike<number>} steps */
function cumulative(steps) {
  let total = 0;
  return Int32Array.from(steps, (step) => (total += step));
}

/** Only the changes are stored. @param {any} encoded @param {number} length @param {number} birdCount */
function decodedStates(encoded, length, birdCount) {
  const changes = cumulative(encoded.stateSteps);
  let states = new Uint8Array(birdCount);
  let next = 0;
  return Array.from({ length }, (_, frame) => {
    states = states.slice();
    for (; changes[next] < (frame + 1) * birdCount; next++) states[changes[next] % birdCount] = encoded.states[next];
    return states;
  });
}

/** @param {Signal} signal @param {number} frame @param {Int32Array} rows */
function gathered(signal, frame, rows) {
  const { width, isWhole } = signal.encoded;
  const all = signal.at(frame);
  const values = new Float32Array(width * rows.length);
  for (let index = 0; index < rows.length; index++) {
    for (let axis = 0; axis < width; axis++) values[width * index + axis] = all[width * rows[index] + axis];
  }
  return isWhole ? values.map(Math.round) : values;
}

/** @param {Float32Array} values @param {Float32Array} classes */
function withNonFinite(values, classes) {
  return values.map((value, index) => (classes[index] ? NON_FINITE[classes[index] - 1] : value));
}

/** This undoes `_pose` in `segments.py`. @param {Float32Array} velocities @param {Float32Array} differences @param {number} stillSpeed */
function headingsOf(velocities, differences, stillSpeed) {
  const headings = new Float32Array(velocities.length);
  for (let at = 0; at < headings.length; at += 3) {
    const speed = Math.max(lengthAt(velocities, at), stillSpeed);
    for (let axis = at; axis < at + 3; axis++) headings[axis] = velocities[axis] / speed + differences[axis];
    const length = lengthAt(headings, at);
    for (let axis = at; axis < at + 3; axis++) headings[axis] = length ? headings[axis] / length : Number(axis === at);
  }
  return headings;
}

/** @param {Float32Array} headings @param {Float32Array} rolls radians, toward the bird's left */
function upsOf(headings, rolls) {
  const ups = new Float32Array(headings.length);
  for (let row = 0, at = 0; row < rolls.length; row++, at += 3) {
    const level = Math.sqrt(headings[at] ** 2 + headings[at + 2] ** 2);
    const leftX = level ? headings[at + 2] / level : 1;
    const leftZ = level ? -headings[at] / level : 0;
    const sine = Math.sin(rolls[row]);
    const cosine = Math.cos(rolls[row]);
    ups[at] = cosine * headings[at + 1] * leftZ + sine * leftX;
    ups[at + 1] = cosine * level;
    ups[at + 2] = -cosine * headings[at + 1] * leftX + sine * leftZ;
  }
  return ups;
}

/** @param {Float32Array} vectors @param {number} at */
function lengthAt(vectors, at) {
  return Math.sqrt(vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2);
}

/** @param {Float32Array} values @param {number} most */
function clamped(values, most) {
  return values.map((value) => Math.min(Math.max(value, 0), most));
}

/**
 * @template From, To
 * @param {Record<string, From>} record @param {(value: From) => To} convert
 */
function mapValues(record, convert) {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value)]));
}
