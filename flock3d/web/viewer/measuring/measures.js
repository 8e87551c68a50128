// The measures of `analysis/measures/` that can be plotted live. The tests hold the two to the same values.

import { Proximity } from "flock3d/measuring/proximity.js";
import { cross, length, wrap, scale, sum, vectorAt } from "flock3d/picture/vectors.js";

/** @import {Values} from "flock3d/content.js" */
/** @import {Frame} from "flock3d/frame.js" */

const PERCHED = 2;

/** The airborne birds of the species that is measured. */
class Snapshot {
  /** @type {number[][]} */ positions = [];
  /** @type {number[][]} */ velocities = [];
  /** @type {Proximity | undefined} */ #proximity;

  /** @param {Frame} frame @param {string} species @param {number[]} period */
  constructor(frame, species, period) {
    this.period = period;
    for (const birds of frame.species) {
      if (birds.name !== species && (species !== "all" || birds.name === "predators")) continue;
      birds.states.forEach((state, row) => {
        if (state === PERCHED) return;
        this.positions.push(vectorAt(birds.positions, row));
        this.velocities.push(vectorAt(birds.velocities, row));
      });
    }
  }

  get proximity() {
    this.#proximity ??= new Proximity(this.positions, this.period);
    return this.#proximity;
  }

  /** From the centroid. A wrapped flock is first unwrapped about its circular mean. */
  offsets() {
    const origin = this.period.map((period, axis) => {
      if (!period) return 0;
      const angles = this.positions.map((position) => (2 * Math.PI * position[axis]) / period);
      return (Math.atan2(mean(angles.map(Math.sin)), mean(angles.map(Math.cos))) * period) / (2 * Math.PI);
    });
    const unwrapped = this.positions.map((each) => each.map((x, axis) => wrap(x - origin[axis], this.period[axis])));
    const center = scale(sum(unwrapped), 1 / unwrapped.length);
    return unwrapped.map((each) => each.map((x, axis) => x - center[axis]));
  }
}

/** @type {Record<string, (snapshot: Snapshot, view: Values) => number>} */
const MEASURES = {
  polarization: ({ velocities }) => meanResultantLength(velocities.map(direction)),
  angular_momentum(snapshot) {
    const outward = snapshot.offsets().map((offset) => (length(offset) ? direction(offset) : offset));
    return meanResultantLength(snapshot.velocities.map((velocity, row) => cross(outward[row], direction(velocity))));
  },
  order: (snapshot, view) => Math.max(MEASURES.polarization(snapshot, view), MEASURES.angular_momentum(snapshot, view)),
  mean_speed: ({ velocities }) => mean(velocities.map(length)),
  nearest_distance: ({ proximity }) => mean(proximity.nearestDistances()),
  collisions: ({ proximity }, view) => proximity.countPairs(view["measures.collision_distance"]),
  group_count: ({ proximity }, view) => proximity.countGroups(view["measures.linking_distance"]),
};

/**
 * @param {Frame} frame @param {string[]} names @param {Values} view @param {number[]} period m, or zeros
 * @returns {Record<string, number>} NaN where there are too few birds
 */
export function measure(frame, names, view, period) {
  const snapshot = new Snapshot(frame, view["measures.species"], period);
  return Object.fromEntries(
    names.map((name) => [name, snapshot.positions.length ? MEASURES[name](snapshot, view) : NaN]),
  );
}

/** Of those that are finite; NaN if none is. @param {number[]} numbers */
export function mean(numbers) {
  const finite = numbers.filter(Number.isFinite);
  return finite.reduce((total, each) => total + each, 0) / finite.length;
}

/** NaN for a zero vector. @param {number[]} vector */
function direction(vector) {
  return scale(vector, 1 / length(vector));
}

/** @param {number[][]} vectors */
function meanResultantLength(vectors) {
  const known = vectors.filter((each) => Number.isFinite(each[0]));
  return known.length < 2 ? NaN : Math.min(length(sum(known)) / known.length, 1);
}
