// Nearest neighbours, close pairs and connected components, by sweeping along the flock's longest axis.

import { wrap } from "flock3d/picture/vectors.js";

export class Proximity {
  #period;
  #axis;
  #order; // of the birds, along the axis
  #points; // in that order

  /** @param {number[][]} positions m @param {number[]} period m, of a wrapped world, or else zeros */
  constructor(positions, period) {
    const extents = [0, 1, 2].map((axis) => extent(positions, axis));
    const axis = extents.indexOf(Math.max(...extents));
    this.count = positions.length;
    this.#period = period;
    this.#axis = axis;
    this.#order = [...positions.keys()].sort((a, b) => positions[a][axis] - positions[b][axis]);
    this.#points = Float64Array.from(this.#order.flatMap((bird) => positions[bird]));
  }

  /** m, the mean from each bird to so many neighbours; infinite if there are too few. */
  nearestDistances(count = 1) {
    const means = new Array(this.count).fill(0);
    for (const [bird, given] of this.#order.entries()) {
      const nearest = new Float64Array(count).fill(Infinity);
      const met = new Set(); // both sweeps may meet one bird, round a seam
      for (const direction of [1, -1]) {
        this.#sweep(bird, direction, nearest[count - 1], (other, distance) => {
          if (!met.has(other)) nearest.fill(distance, count - 1).sort();
          met.add(other);
          return nearest[count - 1];
        });
      }
      means[given] = nearest.reduce((total, distance) => total + distance) / count;
    }
    return means;
  }

  /** @param {number} distance m */
  countPairs(distance) {
    let count = 0;
    this.#forPairs(distance, () => count++);
    return count;
  }

  /** @param {number} distance m */
  countGroups(distance) {
    return new Set(this.groups(distance)).size;
  }

  /** Each bird's connected component, numbered from the largest. By union-find. @param {number} distance m */
  groups(distance) {
    const parents = Int32Array.from({ length: this.count }, (_, bird) => bird);
    const rootOf = (/** @type {number} */ bird) => {
      while (parents[bird] !== bird) bird = parents[bird] = parents[parents[bird]];
      return bird;
    };
    this.#forPairs(distance, (first, second) => (parents[rootOf(second)] = rootOf(first)));
    const roots = new Int32Array(this.count);
    for (const [bird, given] of this.#order.entries()) roots[given] = rootOf(bird);
    const sizes = new Int32Array(this.count);
    for (const root of roots) sizes[root]++;
    const largestFirst = [...new Set(roots)].sort((first, second) => sizes[second] - sizes[first]);
    const ranks = new Map(largestFirst.map((root, rank) => [root, rank]));
    return roots.map((root) => ranks.get(root) ?? 0);
  }

  /** Each pair once. @param {number} distance m @param {(first: number, second: number) => unknown} visit */
  #forPairs(distance, visit) {
    const period = this.#period[this.#axis];
    const meetsBothWays = period > 0 && 2 * distance >= period;
    const reach = meetsBothWays ? Infinity : distance;
    for (let bird = 0; bird < this.count; bird++) {
      this.#sweep(bird, 1, reach, (other, between) => {
        if (!meetsBothWays || (other > bird && between <= distance)) visit(bird, other);
        return reach;
      });
    }
  }

  /**
   * Visit the birds within reach on one side along the axis, and on round the seam. A visit returns the new reach.
   * @param {number} bird @param {number} direction 1 or -1 @param {number} reach m
   * @param {(other: number, distance: number) => number} visit
   */
  #sweep(bird, direction, reach, visit) {
    const { count } = this;
    const points = this.#points;
    const period = this.#period;
    const axis = this.#axis;
    for (let offset = 1; offset < count; offset++) {
      const index = bird + direction * offset;
      const isPastSeam = index < 0 || index >= count;
      if (isPastSeam && !period[axis]) return;
      const other = isPastSeam ? index - direction * count : index;
      const ahead = direction * (points[3 * other + axis] - points[3 * bird + axis]) + (isPastSeam ? period[axis] : 0);
      if (ahead > reach) return;
      const x = wrap(points[3 * other] - points[3 * bird], period[0]);
      const y = wrap(points[3 * other + 1] - points[3 * bird + 1], period[1]);
      const z = wrap(points[3 * other + 2] - points[3 * bird + 2], period[2]);
      const squared = x * x + y * y + z * z;
      if (squared <= reach * reach) reach = visit(other, Math.sqrt(squared));
    }
  }
}

/** @param {number[][]} positions @param {number} axis */
function extent(positions, axis) {
  const highest = positions.reduce((most, each) => Math.max(most, each[axis]), -Infinity);
  return highest - positions.reduce((least, each) => Math.min(least, each[axis]), Infinity);
}
