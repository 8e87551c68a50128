// The parts of animated meshes, as `web/picture/moving_parts.py` sampled them.

import { clamp, mix } from "flock3d/picture/vectors.js";

/** @import {Draw, MovingPart} from "flock3d/picture/content.js" */

const MATRIX_SIZE = 16;

/**
 * Their draw calls at a time. Transforms are interpolated, and a part that deforms shows its nearest sample.
 * @param {MovingPart[]} parts
 * @param {number} time s
 * @param {"shaded" | "casters"} pass
 * @returns {Draw[]}
 */
export function movingDraws(parts, time, pass) {
  return parts.map((part) => {
    const { draw, uniform, matrices } = part[pass];
    const playhead = Math.max(time - part.start, 0) * part.rate;
    const last = matrices.length / MATRIX_SIZE - 1;
    const before = Math.min(Math.floor(playhead), last);
    const after = part.cuts.includes(before) ? before : Math.min(before + 1, last);
    /** @type {(sample: number) => number[]} */
    const matrixAt = (sample) => [...matrices.subarray(MATRIX_SIZE * sample, MATRIX_SIZE * (sample + 1))];
    const matrix = mix(matrixAt(before), matrixAt(after), clamp(playhead - before, 0, 1));
    const mesh = part.meshes[Math.min(Math.round(playhead), part.meshes.length - 1)];
    return { ...draw, mesh, uniforms: { ...draw.uniforms, [uniform]: matrix } };
  });
}
