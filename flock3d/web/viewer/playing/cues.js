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

/**
 * The camera's settings at a time, between the poses that its keyframes or its file give.
 * @param {{end: number, poses: Float32Array}} path @param {number} time s
 */
export function poseAt({ end, poses }, time) {
  const width = 8;
  const last = poses.length / width - 1;
  const position = end ? Math.min(Math.max(time / end, 0), 1) * last : 0;
  const [before, after] = [Math.floor(position), Math.ceil(position)].map((index) => poses.subarray(width * index));
  const blend = (/** @type {number} */ at, period = 0) => {
    const change = after[at] - before[at];
    return before[at] + (position % 1) * (period ? change - period * Math.round(change / period) : change);
  };
  return {
    "camera.mode": "free",
    "camera.target": [blend(0), blend(1), blend(2)],
    "camera.distance": blend(3),
    "camera.yaw": blend(4, 360),
    "camera.pitch": blend(5),
    "camera.field_of_view": blend(6),
    "camera.roll": blend(7, 360),
  };
}
