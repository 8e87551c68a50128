// Runs the draw calls that Python describes.
// It uploads each thing at its first use, so a lost context needs only a new device.

import { cached } from "flock3d/cache.js";
import { linkProgram } from "flock3d/picture/programs.js";
import { uploadTexture } from "flock3d/picture/textures.js";
import { dequantize } from "flock3d/picture/unpacking.js";

/** @import {Content, Draw, Uniforms} from "flock3d/picture/content.js" */
/** @import {Program} from "flock3d/picture/programs.js" */
/** @import {Texture} from "flock3d/picture/textures.js" */

/**
 * Interleaved floats on the GPU: a row for each instance, or for each point.
 * @typedef {{buffer: WebGLBuffer, columns: Record<string, number>, first: number, count: number}} Rows
 */

/**
 * @typedef {object} Options
 * @property {Uniforms} [uniforms]
 * @property {Record<string, Texture>} [textures]
 * @property {Rows} [rows]
 * @property {number} [points] how many, if there are no rows
 * @property {number} [share] of the mesh's triangles, from the first
 */

const QUAD_VERTICES = 4;

export class Device {
  /** For any draw call that reads one and has none of its own. @type {Record<string, Texture>} */
  sharedTextures = {};
  #content;
  #images;
  /** @type {Map<string, Program>} */
  #programs = new Map();
  /** @type {Map<number, Texture>} */
  #textures = new Map();
  /** @type {Map<number, {indices: WebGLBuffer, triangles: number, attributes: Omit<Rows, "count">[]}>} */
  #meshes = new Map();
  /** @type {Map<string, WebGLBuffer>} */
  #buffers = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Content} content
   * @param {(ImageBitmap | null)[]} images
   */
  constructor(gl, content, images) {
    this.gl = gl;
    this.#content = content;
    this.#images = images;
    for (const name of Object.keys(content.blocks)) this.setBlock(name, {});
    for (const [name, number] of Object.entries(content.sharedTextures))
      this.sharedTextures[name] = this.texture(number);
  }

  /** @param {number} number */
  texture(number) {
    return cached(this.#textures, number, () =>
      uploadTexture(this.gl, this.#content.textures[number], this.#images[number]),
    );
  }

  /**
   * Members that are left out have the values that Python gave them.
   * @param {string} name
   * @param {Uniforms} values
   */
  setBlock(name, values) {
    const { gl } = this;
    const { blocks } = this.#content;
    const floats = blocks[name].floats.slice();
    for (const [member, value] of Object.entries(values)) floats.set([value].flat(), blocks[name].offsets[member]);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, Object.keys(blocks).indexOf(name), this.#buffer(name));
    gl.bufferData(gl.UNIFORM_BUFFER, floats, gl.DYNAMIC_DRAW);
  }

  /**
   * They last until others are uploaded under that name.
   * @param {string} name
   * @param {Float32Array} values
   * @param {Record<string, number>} columns the floats in each attribute
   * @returns {Rows}
   */
  upload(name, values, columns) {
    const { gl } = this;
    const buffer = this.#buffer(name);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, values, gl.DYNAMIC_DRAW);
    return { buffer, columns, first: 0, count: values.length / rowWidth(columns) };
  }

  /**
   * @param {Draw} draw
   * @param {Options} options
   */
  draw(draw, { uniforms = {}, textures = {}, rows, points = 0, share = 1 } = {}) {
    if (rows?.count === 0) return;
    const { gl } = this;
    const program = this.#program(draw);
    gl.useProgram(program.program);
    for (const [name, set] of program.uniforms) {
      const value = uniforms[name] ?? draw.uniforms[name];
      if (value !== undefined) set(typeof value === "number" ? [value] : value);
    }
    for (const [unit, name] of program.samplers.entries()) {
      gl.activeTexture(gl.TEXTURE0 + unit); // first, because an upload binds too
      const own = name in draw.textures ? this.texture(draw.textures[name]) : undefined;
      const { target, texture } = textures[name] ?? own ?? this.sharedTextures[name];
      gl.bindTexture(target, texture);
    }
    this.#setState(draw);

    const number = draw.mesh;
    const mesh = number === null ? null : cached(this.#meshes, number, () => this.#uploadMesh(number));
    for (const attribute of mesh?.attributes ?? []) this.#bindRows(program.attributes, attribute, 0);
    if (rows) this.#bindRows(program.attributes, rows, draw.points ? 0 : 1);
    const instances = rows?.count ?? 1;
    if (mesh) {
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, mesh.indices);
      gl.drawElementsInstanced(gl.TRIANGLES, 3 * Math.ceil(share * mesh.triangles), gl.UNSIGNED_INT, 0, instances);
    } else if (draw.points) gl.drawArrays(gl.POINTS, 0, rows?.count ?? points);
    else gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, QUAD_VERTICES, instances);
    for (const location of program.attributes.values()) gl.disableVertexAttribArray(location);
  }

  /** @param {number} number */
  #uploadMesh(number) {
    const { gl } = this;
    const { attributes, faces } = this.#content.meshes[number];
    const indices = gl.createBuffer();
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(dequantize(faces)), gl.STATIC_DRAW);
    return {
      indices,
      triangles: faces.codes.length / 3,
      attributes: Object.entries(attributes).map(([name, values]) => {
        const buffer = gl.createBuffer();
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ARRAY_BUFFER, dequantize(values), gl.STATIC_DRAW);
        return { buffer, columns: { [name]: values.width }, first: 0 };
      }),
    };
  }

  /** @param {string} name */
  #buffer(name) {
    return cached(this.#buffers, name, () => this.gl.createBuffer());
  }

  /** @param {Draw} draw */
  #program({ shaders, defines }) {
    return cached(this.#programs, [...shaders, ...defines].join(), () => {
      const sources = shaders.map((name) => this.#content.shaders[name]);
      return linkProgram(this.gl, sources, defines, Object.keys(this.#content.blocks));
    });
  }

  /**
   * @param {Map<string, number>} locations
   * @param {Omit<Rows, "count">} rows
   * @param {number} divisor
   */
  #bindRows(locations, { buffer, columns, first }, divisor) {
    const { gl } = this;
    const stride = Float32Array.BYTES_PER_ELEMENT * rowWidth(columns);
    let offset = first * stride;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    for (const [name, width] of Object.entries(columns)) {
      const location = locations.get(name);
      if (location !== undefined) {
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, width, gl.FLOAT, false, stride, offset);
        gl.vertexAttribDivisor(location, divisor);
      }
      offset += Float32Array.BYTES_PER_ELEMENT * width;
    }
  }

  /** @param {Draw} draw */
  #setState({ depth, blend, cull }) {
    const { gl } = this;
    /** @type {(flag: number, isOn: boolean) => void} */
    const turn = (flag, isOn) => (isOn ? gl.enable(flag) : gl.disable(flag));
    turn(gl.DEPTH_TEST, depth !== "none");
    turn(gl.CULL_FACE, cull);
    turn(gl.BLEND, blend !== "none");
    gl.depthMask(depth === "write");
    const source = blend === "over" ? gl.SRC_ALPHA : gl.ONE;
    if (blend === "multiply") gl.blendFunc(gl.ZERO, gl.SRC_COLOR);
    else gl.blendFuncSeparate(source, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }
}

/** @param {Record<string, number>} columns */
export function rowWidth(columns) {
  return Object.values(columns).reduce((total, width) => total + width);
}
