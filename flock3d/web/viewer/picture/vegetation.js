// Placing the bushes, reeds and grass that are in view, as `graphics/stage/` and `graphics/passes/plants.py` do.

import { trait } from "flock3d/picture/moment.js";
import { shared } from "flock3d/picture/shared.js";
import { dequantize } from "flock3d/picture/unpacking.js";
import { clamp, length, ramp, scale, subtract } from "flock3d/picture/vectors.js";

/** @import {Draw, Stage, Vector} from "flock3d/picture/content.js" */
/** @import {Device} from "flock3d/picture/device.js" */
/** @import {Shot} from "flock3d/picture/renderer.js" */

const BUSH_WIDTH = 7; // floats
const SLOPE_STEP = 0.5; // m

export class Vegetation {
  #device;
  #bushes;
  #heights;
  #reedBeds;

  /**
   * @param {Device} device
   * @param {Stage} stage
   */
  constructor(device, { bushes = new Float32Array(), heights, reedBeds }) {
    this.#device = device;
    this.#bushes = Array.from({ length: bushes.length / BUSH_WIDTH }, (_, row) => [
      ...bushes.subarray(BUSH_WIDTH * row, BUSH_WIDTH * (row + 1)),
    ]);
    this.#heights = heights && { size: heights.width, values: dequantize(heights) };
    this.#reedBeds = reedBeds && { size: reedBeds.width, values: dequantize(reedBeds) };
  }

  /** @param {Draw[]} draws @param {Shot} shot */
  drawShrubs(draws, shot) {
    if (!draws.length) return;
    const shrubs = this.#reedBeds ? this.#visibleClumps(shot) : this.#visibleBushes(shot);
    const rows = this.#device.upload("shrubs", Float32Array.from(shrubs.flat()), shared.scrubPass.INSTANCE_COLUMNS);
    for (const draw of draws) this.#device.draw(draw, { rows });
  }

  /**
   * Each kind grows in square tiles round the eye, and a far tile draws only its first plants.
   * @param {Draw} draw
   * @param {Shot} shot
   */
  drawPlants(draw, shot) {
    const [size] = draw.uniforms.tile_size;
    const [height] = draw.uniforms.height;
    const [, reach] = draw.uniforms.distances;
    /** The rows of the tiles at each level of detail. @type {number[][]} */
    const levels = [];
    for (const [column, row] of cellsAround(shot.eye, reach, size)) {
      const [x, z] = [(column + 0.5) * size, (row + 0.5) * size];
      const gap = Math.max(length([x - shot.eye[0], 0, z - shot.eye[2]]) - 0.71 * size, 0); // to the tile's edge
      if (gap >= reach) continue;
      const y = this.#heightAt(x, z, shot.scale);
      const distance = length([gap, y - shot.eye[1], 0]);
      if (distance >= reach || !maySee(shot, [x, y, z], 0.8 * size + 1.5 * height)) continue;
      if (this.#reedBeds && !this.#hasReedsNear(x, z, size)) continue;
      const [alongX, alongZ] = [
        [SLOPE_STEP, 0],
        [0, SLOPE_STEP],
      ].map(([dx, dz]) => {
        const rise = this.#heightAt(x + dx, z + dz, shot.scale) - this.#heightAt(x - dx, z - dz, shot.scale);
        return (size * rise) / (2 * SLOPE_STEP);
      });
      const lod = Math.min(
        Math.floor(1.5 * Math.log2(Math.max(distance / size, 1))),
        shared.plants.LOD_THINNING.length - 1,
      );
      (levels[lod] ??= []).push(column, row, y - (alongX + alongZ) / 2, alongX, alongZ);
    }
    const density = Math.min(shot.size[1] / shared.plants.FULL_DENSITY_HEIGHT, 1);
    const uniforms = { plant_count: density * draw.uniforms.plant_count[0] };
    levels.forEach((tiles, lod) => {
      const rows = this.#device.upload("tiles", Float32Array.from(tiles), shared.plants.TILE_COLUMNS);
      this.#device.draw(draw, { uniforms, rows, share: density / shared.plants.LOD_THINNING[lod] });
    });
  }

  /**
   * The ground hides nothing by its depth, so each has the height that the hill's crest cuts it at.
   * @param {Shot} shot
   */
  #visibleBushes(shot) {
    const { eye } = shot;
    /** @type {number[]} */
    const steps = shared.scrub.SIGHT_STEPS;
    const rows = this.#bushes.flatMap(([x, y, z, height, ...rest]) => {
      const root = scale([x, y, z], shot.scale);
      if (!maySee(shot, root, 1.5 * height)) return [];
      const [dx, , dz] = subtract(root, eye);
      const rises = steps.map(
        (step) => (this.#heightAt(eye[0] + step * dx, eye[2] + step * dz, shot.scale) - eye[1]) / step,
      );
      const crest = eye[1] + Math.max(...rises) - shared.scrub.CREST_MARGIN * shot.scale;
      return crest < root[1] + height ? [[...root, height, ...rest, crest]] : [];
    });
    return farthestFirst(rows, eye);
  }

  /** @param {Shot} shot */
  #visibleClumps(shot) {
    const { eye } = shot;
    const [spacing, fullHeight] = [shared.reedBeds.SPACING, shared.reedBeds.HEIGHT];
    const rows = [];
    for (const [column, row] of cellsAround(eye, shared.reedBeds.FAR_FADE[1], spacing)) {
      if (!this.#hasReeds(column, row)) continue;
      const id = Math.imul(column * 7919 + row, column + row * 104729);
      const root = [(column + trait(id, 0)) * spacing, 0, (row + trait(id, 1)) * spacing];
      const distance = length(subtract(root, eye));
      const nearness = ramp(distance, shared.reedBeds.NEAR_FADE) - ramp(distance, shared.reedBeds.FAR_FADE);
      const height = fullHeight * nearness * (1 - ramp(eye[1] / distance, shared.reedBeds.STEEP_FADE));
      if (height > 0 && maySee(shot, root, shared.reedBeds.HALF_WIDTH * fullHeight)) {
        rows.push([...root, height, 2 * Math.PI * trait(id, 2), 0, 0, -2 * fullHeight]);
      }
    }
    return farthestFirst(rows, eye).slice(-shared.reedBeds.MAX_CLUMPS);
  }

  /** The map repeats, and the origin is at its middle. @param {number} column @param {number} row */
  #hasReeds(column, row) {
    if (!this.#reedBeds) return false;
    const { size, values } = this.#reedBeds;
    /** @param {number} index */
    const wrapped = (index) => (((index + size / 2) % size) + size) % size;
    return values[wrapped(row) * size + wrapped(column)] > 0;
  }

  /** @param {number} x @param {number} z @param {number} side of a square there, m */
  #hasReedsNear(x, z, side) {
    const spacing = shared.reedBeds.SPACING;
    for (const [column, row] of cellsAround([x, 0, z], side / 2, spacing)) if (this.#hasReeds(column, row)) return true;
    return false;
  }

  /**
   * The map's samples are at distances that grow as squares.
   * @param {number} x
   * @param {number} z
   * @param {number} hillScale
   */
  #heightAt(x, z, hillScale) {
    if (!this.#heights) return 0;
    const { size, values } = this.#heights;
    /** @param {number} metres */
    const indexOf = (metres) => {
      const share = metres / hillScale / shared.hill.LIVE_RADIUS;
      return clamp(0.5 + 0.5 * Math.sign(share) * Math.sqrt(Math.abs(share)), 0, 0.9999) * (size - 1);
    };
    const [column, row] = [indexOf(x), indexOf(z)];
    const at = Math.floor(row) * size + Math.floor(column);
    const near = values[at] + (column % 1) * (values[at + 1] - values[at]);
    const far = values[at + size] + (column % 1) * (values[at + size + 1] - values[at + size]);
    return hillScale * (near + (row % 1) * (far - near));
  }
}

/**
 * The column and the row of each cell of a grid on the ground that is within reach of a point.
 * @param {Vector} point
 * @param {number} reach m
 * @param {number} size of a cell, m
 */
function* cellsAround([x, , z], reach, size) {
  for (let row = Math.floor((z - reach) / size); row * size <= z + reach; row++) {
    for (let column = Math.floor((x - reach) / size); column * size <= x + reach; column++) yield [column, row];
  }
}

/** Whether a sphere may be in the picture. @type {(shot: Shot, center: Vector, radius: number) => boolean} */
function maySee({ matrix, eye }, center, radius) {
  const [x, y, z] = [center[0] - eye[0], center[1] - eye[1], center[2] - eye[2]];
  /** @param {number} axis */
  const clip = (axis) => matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z;
  /** @param {number} axis */
  const isWithin = (axis) =>
    Math.abs(clip(axis)) < clip(3) + radius * (1 + length([matrix[axis], matrix[4 + axis], matrix[8 + axis]]));
  return isWithin(0) && isWithin(1);
}

/** @type {(rows: number[][], eye: Vector) => number[][]} */
function farthestFirst(rows, eye) {
  return rows.sort((first, second) => length(subtract(eye, second)) - length(subtract(eye, first)));
}
