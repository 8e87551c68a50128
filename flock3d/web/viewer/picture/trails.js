// Fading lines along the birds' recent paths, as in `graphics/overlays/trails.py`.

import { colorAt } from "flock3d/picture/color_scales.js";
import { faded } from "flock3d/picture/lines.js";
import { rowOf } from "flock3d/picture/moment.js";
import { shared } from "flock3d/picture/shared.js";
import { clamp, vectorAt } from "flock3d/picture/vectors.js";

/** @import {ColorScale} from "flock3d/picture/color_scales.js" */
/** @import {Lines} from "flock3d/picture/lines.js" */
/** @import {Moment} from "flock3d/picture/moment.js" */

export class Trails {
  /** The newest first. @type {{time: number, species: {ids: Int32Array, positions: Float32Array}[]}[]} */
  #history = [];

  /** Drop the samples that have expired, and take a new one if it is due. @param {Moment} moment */
  observe({ time, look, groups, flocks }) {
    const wasRewound = time < this.#history[0]?.time;
    this.#history = wasRewound ? [] : this.#history.filter((sample) => time - sample.time < look.trails);
    const count = flocks.reduce((total, { birds }) => total + birds.ids.length, 0);
    if (!(look.trails && count)) return;
    const points = clamp(
      Math.floor(shared.trails.POINT_BUDGET / count),
      shared.trails.MIN_POINTS,
      shared.trails.MAX_POINTS,
    );
    if (time - this.#history[0]?.time < look.trails / points) return;
    const limit = Math.floor(shared.trails.MAX_TRAILS / flocks.length);
    const species = groups.map(({ birds }) => ({
      ids: birds.ids.slice(0, limit),
      positions: birds.positions.slice(0, 3 * limit),
    }));
    this.#history.unshift({ time, species });
  }

  /**
   * @param {Lines} lines
   * @param {Moment} moment
   * @param {ColorScale | null} scale
   */
  addTo(lines, { time, look, groups, flocks, period, hidden }, scale) {
    if (!this.#history.length) return;
    for (const group of flocks) {
      const index = groups.indexOf(group);
      const { ids, positions } = group.birds;
      const count = Math.min(ids.length, shared.trails.MAX_TRAILS / flocks.length);
      for (let row = 0; row < count; row++) {
        if (hidden.has(ids[row])) continue;
        const color = scale?.groups.includes(group)
          ? colorAt(scale, scale.fraction(group, row))
          : shared.trails.DEFAULT_COLOR;
        let end = vectorAt(positions, row);
        for (const sample of this.#history) {
          const then = sample.species[index];
          const oldRow = then.ids[row] === ids[row] ? row : rowOf(then.ids, ids[row]);
          if (oldRow < 0) break;
          const start = vectorAt(then.positions, oldRow);
          const hasWrapped = period.some((side, axis) => side && Math.abs(end[axis] - start[axis]) > side / 2);
          const opacity = shared.trails.OPACITY * (1 - (time - sample.time) / look.trails);
          if (!hasWrapped) lines.segment(start, end, faded(color, opacity), 1.3);
          end = start;
        }
      }
    }
  }
}
