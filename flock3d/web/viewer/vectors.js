// Small vectors, for code that handles a few at a time.

/** @typedef {ArrayLike<number>} Vector */

/** @param {Vector} a @param {Vector} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {Vector} a @param {Vector} b */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @param {Vector} a */
export const length = (a) => Math.sqrt(dot(a, a));

/** @param {Vector} a @param {number} factor */
export const scaled = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];

/** @param {Vector[]} vectors */
export const sum = (vectors) => [0, 1, 2].map((axis) => vectors.reduce((total, each) => total + each[axis], 0));

/** The vector of one bird. @param {Float32Array} vectors @param {number} row */
export const vectorAt = (vectors, row) => [vectors[3 * row], vectors[3 * row + 1], vectors[3 * row + 2]];

/** The shortest equivalent of an offset along an axis, whose period is 0 unless it wraps. @param {number} offset @param {number} period */
export const minimumImage = (offset, period) => (period ? offset - period * Math.round(offset / period) : offset);
