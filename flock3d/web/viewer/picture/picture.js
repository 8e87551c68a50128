// The picture on a canvas: one flock, or two side by side.

import { annotate } from "flock3d/picture/annotations.js";
import { CameraControls, changesIn } from "flock3d/picture/camera_controls.js";
import { Device } from "flock3d/picture/device.js";
import { Governor } from "flock3d/picture/governor.js";
import { Moment } from "flock3d/picture/moment.js";
import { Renderer } from "flock3d/picture/renderer.js";
import { shared } from "flock3d/picture/shared.js";
import { TextLayout } from "flock3d/picture/text_layout.js";
import { decodeImages } from "flock3d/picture/textures.js";
import { Trails } from "flock3d/picture/trails.js";
import { clamp, vectorAt } from "flock3d/picture/vectors.js";

/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {Content} from "flock3d/picture/content.js" */
/** @import {Side} from "flock3d/picture/moment.js" */

const MAX_PIXEL_RATIO = 2; // a finer screen shows no more, and costs as the square
const MAX_PIXELS = 2560 * 1440;
const TEXT_SIZES = [12, 18]; // CSS pixels
const PICK_TOLERANCE = 24; // CSS pixels, for a finger

export class Picture {
  #canvas;
  #gl;
  #content;
  #look;
  #governor;
  #trails = [new Trails(), new Trails()];
  #renderer;
  /** @type {Side[]} */
  #sides = [];
  /**
   * Each side as it was last drawn. Its corner, at the top left, and its size are in CSS pixels.
   * @type {{moment: Moment, camera: Camera, corner: number[], size: number[]}[]}
   */
  #shown = [];

  /**
   * @param {HTMLCanvasElement} canvas whose size is set by CSS
   * @param {Content} content
   */
  static async create(canvas, content) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("this browser has no WebGL 2");
    Object.assign(shared, content.constants);
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault()); // or it would never be restored
    return new Picture(canvas, gl, content, await decodeImages(content));
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   * @param {Content} content
   * @param {(ImageBitmap | null)[]} images
   */
  constructor(canvas, gl, content, images) {
    this.#canvas = canvas;
    this.#gl = gl;
    this.#content = content;
    this.#look = content.look;
    this.#governor = new Governor(content.qualities);
    this.camera = new CameraControls(content);
    const newRenderer = () => new Renderer(new Device(gl, content, images), content);
    this.#renderer = newRenderer();
    canvas.addEventListener("webglcontextrestored", () => {
      this.#renderer = newRenderer();
      this.#render(0);
    });
    new ResizeObserver(() => this.#fitCanvas() && this.#render(0)).observe(canvas);
  }

  /** @param {Record<string, unknown>} changes `look.*` keys; the stage and its light stay as they are */
  look(changes) {
    this.#look = { ...this.#look, ...changesIn("look", changes) };
  }

  /**
   * @param {Side[]} sides one or two
   * @param {number} seconds since the last draw, or 0 while paused
   */
  draw(sides, seconds) {
    this.#sides = sides;
    this.#fitCanvas();
    this.#render(seconds);
  }

  /**
   * The id of the bird nearest to a point of the canvas, if a finger there would touch it.
   * @param {number} x
   * @param {number} y CSS pixels
   */
  pick(x, y) {
    const shown = this.#shown.findLast(({ corner }) => x >= corner[0] && y >= corner[1]);
    if (!shown) return null;
    const { moment, camera, corner, size } = shown;
    let [picked, leastGap] = [/** @type {number | null} */ (null), PICK_TOLERANCE];
    for (const { birds, species } of moment.groups) {
      const radius = 0.3 * species.size * moment.magnification(species, camera); // m
      for (const [row, id] of birds.ids.entries()) {
        const [birdX, birdY, depth] = camera.toPixels(vectorAt(birds.positions, row), size);
        const pixelsPerMetre = size[1] / (2 * camera.tanHalfFov * depth);
        const gap = Math.hypot(corner[0] + birdX - x, corner[1] + birdY - y) - radius * pixelsPerMetre;
        if (depth > 0 && gap < leastGap && !moment.hidden.has(id)) [picked, leastGap] = [id, gap];
      }
    }
    return picked;
  }

  /**
   * CSS pixels of the canvas, or null for a point behind the camera.
   * @param {ArrayLike<number>} position m
   * @param {number} side
   */
  project(position, side = 0) {
    if (side >= this.#shown.length) return null;
    const { camera, corner, size } = this.#shown[side];
    const [x, y, depth] = camera.toPixels(vectorAt(position, 0), size);
    return depth > 0 ? [corner[0] + x, corner[1] + y] : null;
  }

  /** Whether its size in pixels had to change, which clears it. */
  #fitCanvas() {
    const canvas = this.#canvas;
    const { clientWidth, clientHeight } = canvas;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO, Math.sqrt(MAX_PIXELS / (clientWidth * clientHeight)));
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.max(Math.round(side * ratio), 1));
    if (width === canvas.width && height === canvas.height) return false;
    Object.assign(canvas, { width, height });
    return true;
  }

  /** @param {number} seconds */
  #render(seconds) {
    const otherSeconds = (performance.now() - Number(document.timeline.currentTime)) / 1000; // since the frame began
    const gl = this.#gl;
    const { clientWidth, clientHeight, width, height } = this.#canvas;
    if (!(this.#sides.length && clientWidth && clientHeight)) return;
    const ratio = width / clientWidth;
    const { size, corners } = layOut([width, height], this.#sides.length);
    const cssSize = size.map((side) => side / ratio);
    const moments = this.#sides.map((side, index) => new Moment(this.#content, this.#look, side, index));
    const cameras = this.camera.advance(moments, cssSize, seconds);
    this.#shown = moments.map((moment, side) => {
      this.#trails[side].observe(moment);
      return { moment, camera: cameras[side], corner: corners[side].map((each) => each / ratio), size: cssSize };
    });
    if (gl.isContextLost()) return;

    const quality = this.#governor.quality(this.#look.quality, seconds, otherSeconds);
    const em = Math.round(
      ratio * clamp(shared.textLayout.DEFAULT_TEXT_SIZE * cssSize[1], TEXT_SIZES[0], TEXT_SIZES[1]),
    );
    for (const [side, { moment, camera }] of this.#shown.entries()) {
      const annotations = annotate(
        moment,
        camera,
        this.camera.settings.mode,
        this.#trails[side],
        new TextLayout(size, em),
      );
      const [left, top] = corners[side];
      this.#renderer.draw(moment, camera, quality, annotations, [left, height - top - size[1], ...size]);
    }
  }
}

/**
 * The size of a side and the top left corner of each, in pixels. On a tall canvas two sides are stacked.
 * @param {number[]} whole
 * @param {number} count
 */
function layOut(whole, count) {
  const axis = whole[1] > whole[0] ? 1 : 0;
  const size = [...whole];
  const second = [0, 0];
  if (count > 1) {
    size[axis] = Math.max((whole[axis] - shared.splitView.DIVIDER_WIDTH) >> 1, 1);
    second[axis] = whole[axis] - size[axis];
  }
  return { size, corners: [[0, 0], second] };
}
