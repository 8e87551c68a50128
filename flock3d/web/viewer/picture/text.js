// Drawing a layout's boxes, each from a texture that is kept for as long as it is likely to be needed again.

import { cached } from "flock3d/cache.js";
import { UNITS } from "flock3d/picture/text_images.js";
import { newTexture } from "flock3d/picture/textures.js";

/** @import {Draw} from "flock3d/picture/content.js" */
/** @import {Device} from "flock3d/picture/device.js" */
/** @import {TextLayout} from "flock3d/picture/text_layout.js" */
/** @import {Texture} from "flock3d/picture/textures.js" */

const MAX_TEXTURES = 64;

export class TextPass {
  #device;
  #draw;
  /** @type {Map<string, Texture>} */
  #textures = new Map();

  /**
   * @param {Device} device
   * @param {Draw} draw
   */
  constructor(device, draw) {
    this.#device = device;
    this.#draw = draw;
  }

  /**
   * @param {TextLayout} layout
   * @param {number[]} corner the left and the bottom of its picture, pixels
   */
  draw({ boxes, size, em }, corner) {
    const { gl } = this.#device;
    if (this.#textures.size > MAX_TEXTURES) {
      for (const { texture } of this.#textures.values()) gl.deleteTexture(texture);
      this.#textures.clear();
    }
    for (const { image, left, top, width, height } of boxes) {
      const source = cached(this.#textures, `${em} ${image.key}`, () => {
        const canvas = Object.assign(document.createElement("canvas"), { width, height });
        const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        pen.setTransform(em / UNITS, 0, 0, -em / UNITS, 0, height); // a texture's first row is at the bottom
        image.paint(pen);
        const texture = newTexture(gl);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
        return texture;
      });
      gl.viewport(corner[0] + left, corner[1] + size[1] - top - height, width, height);
      this.#device.draw(this.#draw, { textures: { source } });
    }
  }
}
