// Collecting line segments, as in `graphics/lines.py`.

import { shared } from "flock3d/picture/shared.js";
import { add, scale } from "flock3d/picture/vectors.js";

/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {Color, Vector} from "flock3d/picture/content.js" */

/** @type {(color: Color, opacity: number) => Color} */
export const faded = ([red, green, blue], opacity) => [red, green, blue, opacity];

export class Lines {
  /** @type {number[]} */
  #values = [];
  #boldness;

  /** @param {number} boldness a factor on every width */
  constructor(boldness = 1) {
    this.#boldness = boldness;
  }

  /**
   * @param {Vector} start
   * @param {Vector} end
   * @param {Color} color
   * @param {number} width pixels, in a picture 720 high
   */
  segment(start, end, color, width) {
    const values = this.#values;
    values.push(start[0], start[1], start[2], end[0], end[1], end[2]);
    values.push(color[0], color[1], color[2], color[3] ?? 1, this.#boldness * width);
  }

  /**
   * @param {Vector} center
   * @param {Vector[]} radii two, at right angles
   * @param {Color} color
   * @param {number} width
   */
  circle(center, [first, second], color, width) {
    const count = shared.lines.CIRCLE_SEGMENTS;
    const points = Array.from({ length: count }, (_, index) => {
      const angle = (2 * Math.PI * index) / count;
      return add(add(center, first, Math.cos(angle)), second, Math.sin(angle));
    });
    for (const [index, point] of points.entries()) this.segment(point, points[(index + 1) % count], color, width);
    return points;
  }

  /**
   * A circle that faces the camera.
   * @param {Vector} center
   * @param {number} radius m
   * @param {Camera} camera
   * @param {Color} color
   * @param {number} width
   */
  ring(center, radius, { right, up }, color, width) {
    this.circle(center, [scale(right, radius), scale(up, radius)], color, width);
  }

  toArray() {
    return new Float32Array(this.#values);
  }
}
