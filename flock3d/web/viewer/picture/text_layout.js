// Placing labels, the legend and the scale bar in a picture, as in `graphics/overlays/text_layout.py`.

import { shared } from "flock3d/picture/shared.js";
import { labelImage, scaleBarImage } from "flock3d/picture/text_images.js";
import { clamp } from "flock3d/picture/vectors.js";

/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {TextImage} from "flock3d/picture/text_images.js" */

/** @typedef {{left: number, top: number, width: number, height: number}} Rect pixels from the top left */

const MARGIN = 0.6; // ems
const LABEL_GRID = 0.8; // ems between the places that a crowded label tries
const LABEL_TRIES = 12; // each way

export class TextLayout {
  /** @type {(Rect & {image: TextImage})[]} */
  boxes = [];
  /** @type {Rect[]} */
  #covered = [];

  /**
   * @param {number[]} size pixels
   * @param {number} em pixels
   */
  constructor(size, em) {
    this.size = size;
    this.em = em;
    this.boldness = Math.max((48 * em) / size[1], 1); // large text gets bold lines
  }

  /** Keep labels out of it. @param {Rect} rect */
  cover(rect) {
    this.#covered.push(rect);
  }

  /** Above whatever is there. @param {TextImage} image @param {"left" | "right"} side */
  addAtBottom(image, side) {
    const [width, height] = this.#extentOf(image);
    const margin = MARGIN * this.em;
    const left = side === "left" ? margin : this.size[0] - width - margin;
    const lowest = { left, top: this.size[1] - height - margin, width, height };
    const bottom = this.#covered.find((other) => overlap(lowest, other))?.top ?? this.size[1];
    this.#add(image, { ...lowest, top: bottom - height - margin });
  }

  /**
   * The longest that fits, of 1, 2 or 5 times a power of ten. It is true at the depth of the camera's target.
   * @param {Camera} camera
   * @param {string} unit
   */
  addScaleBar(camera, unit) {
    const [, , depth] = camera.project(camera.target);
    if (depth <= 0) return;
    const pixelsPerUnit = this.size[1] / (2 * camera.tanHalfFov * depth);
    const longest = (shared.scaleBar.MAX_WIDTH * this.size[0]) / pixelsPerUnit;
    const decade = 10 ** Math.floor(Math.log10(longest));
    const length = decade * ([5, 2].find((step) => step * decade <= longest) ?? 1);
    const [lengthText, depthText] = [length, depth].map((number) => `${Number(number.toPrecision(3))} ${unit}`);
    const width = Math.round(length * pixelsPerUnit) / this.em;
    this.addAtBottom(scaleBarImage(width, lengthText, `at ${depthText} from the camera`), "left");
  }

  /**
   * Beside its anchor, or at the nearest free place. With no free place it is left out.
   * @param {string} text
   * @param {number[]} color
   * @param {number[]} anchor pixels
   * @param {number[]} direction a unit vector from the anchor toward the label
   */
  addLabel(text, color, anchor, direction) {
    const image = labelImage(text, color);
    const extent = this.#extentOf(image);
    const steepest = Math.max(Math.abs(direction[0]), Math.abs(direction[1]), 1e-6);
    const wanted = extent.map(
      (side, axis) => anchor[axis] + (direction[axis] * (side / 2 + 0.3 * this.em)) / steepest - side / 2,
    );
    let [best, leastMove] = [/** @type {Rect | null} */ (null), Infinity];
    for (let row = -LABEL_TRIES; row <= LABEL_TRIES; row++) {
      for (let column = -LABEL_TRIES; column <= LABEL_TRIES; column++) {
        const move = Math.hypot(row, column);
        if (move >= leastMove) continue;
        const [left, top] = [column, row].map((steps, axis) =>
          clamp(wanted[axis] + steps * LABEL_GRID * this.em, 0, this.size[axis] - extent[axis]),
        );
        const rect = { left, top, width: extent[0], height: extent[1] };
        if (!this.#covered.some((other) => overlap(rect, other))) [best, leastMove] = [rect, move];
      }
    }
    if (best) this.#add(image, best);
    return best;
  }

  /** @param {TextImage} image */
  #extentOf({ width, height }) {
    return [Math.ceil(width * this.em), Math.ceil(height * this.em)];
  }

  /** @param {TextImage} image @param {Rect} rect */
  #add(image, rect) {
    this.cover(rect);
    this.boxes.push({ ...rect, left: Math.round(rect.left), top: Math.round(rect.top), image });
  }
}

/** @type {(a: Rect, b: Rect) => boolean} */
const overlap = (a, b) =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
