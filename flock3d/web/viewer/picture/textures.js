// Making WebGL's textures and framebuffers.

import { poseTexels } from "flock3d/picture/unpacking.js";

/** @import {Content} from "flock3d/picture/content.js" */

/** @typedef {{target: number, texture: WebGLTexture}} Texture */

/**
 * By texture. They are kept, so that a lost context can be refilled at once.
 * @param {Content} content
 */
export function decodeImages(content) {
  /** @type {ImageBitmapOptions} */
  const asStored = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
  return Promise.all(
    content.textures.map((each) => (each.kind === "image" ? createImageBitmap(new Blob([each.file]), asStored) : null)),
  );
}

/**
 * Bound, clamped, and without mipmaps.
 * @param {WebGL2RenderingContext} gl
 * @param {number} target
 * @param {number} filter
 * @returns {Texture}
 */
export function newTexture(gl, target = gl.TEXTURE_2D, filter = gl.LINEAR) {
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(target, name, filter);
  for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R]) {
    gl.texParameteri(target, name, gl.CLAMP_TO_EDGE);
  }
  return { target, texture };
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Content["textures"][number]} source
 * @param {ImageBitmap | null} image
 */
export function uploadTexture(gl, source, image) {
  const target = source.kind === "table" && source.size.length === 3 ? gl.TEXTURE_3D : gl.TEXTURE_2D;
  const texture = newTexture(gl, target, source.kind === "poses" ? gl.NEAREST : gl.LINEAR);
  if (source.kind === "poses") {
    const { width, height, texels } = poseTexels(source);
    gl.texImage2D(target, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, texels);
  } else if (source.kind === "table") {
    const [width, height, depth] = source.size;
    const [stored, format] = source.channels === 1 ? [gl.R16F, gl.RED] : [gl.RGB16F, gl.RGB];
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    if (depth) gl.texImage3D(target, 0, stored, width, height, depth, 0, format, gl.HALF_FLOAT, source.values);
    else gl.texImage2D(target, 0, stored, width, height, 0, format, gl.HALF_FLOAT, source.values);
  } else if (image) {
    /** @type {Record<string, number>} */
    const wraps = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT };
    gl.texImage2D(target, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.texParameteri(target, gl.TEXTURE_WRAP_S, wraps[source.wraps[0]]);
    gl.texParameteri(target, gl.TEXTURE_WRAP_T, wraps[source.wraps[1]]);
    gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, source.levels);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.generateMipmap(target);
  }
  return texture;
}

/**
 * A depth texture for `sampler2DShadow`, and its framebuffer.
 * @param {WebGL2RenderingContext} gl
 * @param {number} size texels a side
 */
export function newShadowMap(gl, size) {
  const depths = newTexture(gl);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT16, size, size);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depths.texture, 0);
  return { depths, framebuffer, size };
}

/** An offscreen colour and depth buffer, which takes whatever size and multisampling it is begun with. */
export class Target {
  #gl;
  #format = [0, 0, 0]; // width, height and samples
  #framebuffer;
  #resolved;
  #colors;
  #depths;
  #image;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#framebuffer = gl.createFramebuffer();
    this.#resolved = gl.createFramebuffer();
    this.#colors = gl.createRenderbuffer();
    this.#depths = gl.createRenderbuffer();
    this.#image = newTexture(gl);
  }

  /**
   * Bind it and clear it.
   * @param {number[]} size pixels
   * @param {number} samples
   * @param {number[]} color
   */
  begin([width, height], samples, [red, green, blue]) {
    const gl = this.#gl;
    if ([width, height, samples].some((value, index) => value !== this.#format[index])) {
      this.#format = [width, height, samples];
      this.#allocate();
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.viewport(0, 0, width, height);
    gl.depthMask(true);
    gl.clearColor(red, green, blue, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** What was drawn. */
  finish() {
    const gl = this.#gl;
    const [width, height, samples] = this.#format;
    if (samples) {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#resolved);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }
    // A phone's GPU then need not write these out to memory.
    gl.invalidateFramebuffer(gl.READ_FRAMEBUFFER, [gl.DEPTH_ATTACHMENT, ...(samples ? [gl.COLOR_ATTACHMENT0] : [])]);
    return this.#image;
  }

  #allocate() {
    const gl = this.#gl;
    const [width, height, samples] = this.#format;
    /** @type {(buffer: WebGLRenderbuffer, format: number, attachment: number) => void} */
    const attach = (buffer, format, attachment) => {
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    };
    gl.bindTexture(gl.TEXTURE_2D, this.#image.texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    for (const framebuffer of [this.#resolved, this.#framebuffer]) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.#image.texture, 0);
    }
    attach(this.#depths, gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT);
    if (samples) attach(this.#colors, gl.RGBA8, gl.COLOR_ATTACHMENT0);
  }
}
