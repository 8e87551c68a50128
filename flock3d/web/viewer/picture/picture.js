// The flock from above, as dots.

/** @typedef {import("flock3d/frame.js").Frame} Frame */
/** @typedef {{before: Frame, after: Frame, share: number, steering: import("flock3d/frame.js").Steering | null}} Side */

/** @type {(...parameters: any[]) => void} */
const ignore = () => {};

export class Picture {
  camera = { orbit: ignore, pan: ignore, zoom: ignore, fly: ignore, set: ignore, reset: ignore, landing: false };
  look = ignore;
  /** @type {Frame | null} */
  #frame = null;

  /** @param {HTMLCanvasElement} canvas @param {any} content */
  static async create(canvas, content) {
    return new Picture(canvas, content);
  }

  /** @param {HTMLCanvasElement} canvas @param {any} content */
  constructor(canvas, content) {
    this.canvas = canvas;
    this.size = content.size;
    const gl = canvas.getContext("webgl2");
    if (!gl) throw new Error("this browser has no WebGL 2");
    this.gl = gl;
  }

  /** @param {Side[]} views @param {number} seconds */
  draw(views, seconds) {
    const { gl, canvas } = this;
    ignore(seconds);
    this.#frame = views[0].after;
    [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight];
    gl.enable(gl.SCISSOR_TEST);
    gl.clearColor(0.3, 0.4, 0.6, 1);
    for (const [x, y] of this.#dots()) {
      gl.scissor(x - 1, canvas.height - y - 1, 3, 3);
      gl.clear(gl.COLOR_BUFFER_BIT);
    }
  }

  /** @param {number} x @param {number} y @returns {number | null} */
  pick(x, y) {
    const distances = this.#dots().map((dot) => Math.hypot(dot[0] - x, dot[1] - y));
    const nearest = Math.min(24, ...distances);
    return this.#frame?.species[0].ids[distances.indexOf(nearest)] ?? null;
  }

  /** @param {ArrayLike<number>} position @param {number} viewIndex @returns {number[] | null} */
  project(position, viewIndex = 0) {
    ignore(viewIndex);
    const { clientWidth, clientHeight } = this.canvas;
    return [(position[0] / this.size[0] + 0.5) * clientWidth, (position[2] / this.size[2] + 0.5) * clientHeight];
  }

  #dots() {
    const birds = this.#frame?.species[0];
    return birds ? Array.from(birds.ids, (_, row) => this.project(birds.positions.subarray(3 * row)) ?? [0, 0]) : [];
  }
}
