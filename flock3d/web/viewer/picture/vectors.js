// Vectors as arrays, and the functions of a number that go with them.

/** @import {Vector} from "flock3d/picture/content.js" */

export const DEGREE = Math.PI / 180;

/** `a` plus so many times `b`. @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => a.map((value, axis) => value + times * b[axis]);

/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => add(a, b, -1);

/** @type {(a: Vector, factor: number) => Vector} */
export const scale = (a, factor) => a.map((value) => factor * value);

/** @type {(a: Vector, b: Vector, share: number) => Vector} */
export const mix = (a, b, share) => add(a, subtract(b, a), share);

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vector) => number} */
export const length = (a) => Math.sqrt(dot(a, a));

/** @type {(a: Vector) => Vector} */
export const normalize = (a) => scale(a, 1 / (length(a) || 1));

/** @type {(vectors: Vector[]) => Vector} */
export const sum = (vectors) => vectors.reduce((total, each) => add(total, each), [0, 0, 0]);

/** @type {(vectors: Vector[]) => Vector} */
export const mean = (vectors) => scale(sum(vectors), 1 / (vectors.length || 1));

/** One of a flat array of vectors. @type {(values: ArrayLike<number>, row: number) => Vector} */
export const vectorAt = (values, row) => [values[3 * row], values[3 * row + 1], values[3 * row + 2]];

/** @type {(values: ArrayLike<number>) => Vector[]} */
export const vectorsOf = (values) => Array.from({ length: values.length / 3 }, (_, row) => vectorAt(values, row));

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** From 0 at the first end to 1 at the second. @type {(value: number, ends: number[]) => number} */
export const ramp = (value, [start, end]) => clamp((value - start) / (end - start), 0, 1);

/** @type {(start: number, end: number, value: number) => number} */
export function smoothstep(start, end, value) {
  const share = clamp((value - start) / (end - start), 0, 1);
  return share * share * (3 - 2 * share);
}

/**
 * The value nearest to 0 that differs by whole periods; with none, itself.
 * @type {(value: number, period: number) => number}
 */
export const wrap = (value, period) => (period ? value - period * Math.round(value / period) : value);
