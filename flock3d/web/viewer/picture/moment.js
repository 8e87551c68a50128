// The birds as they are drawn: between two steps, and each with its species.

import { shared } from "flock3d/picture/shared.js";
import { add, mean, subtract, vectorAt, wrap } from "flock3d/picture/vectors.js";

/** @import {Birds, Frame, Steering} from "flock3d/frame.js" */
/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {Content, Look, Species, Vector} from "flock3d/picture/content.js" */

/** @typedef {{before: Frame, after: Frame, share: number, steering: Steering | null}} Side */
/** @typedef {{birds: Birds, species: Species}} Group */
/** @typedef {Group & {row: number, id: number, position: Vector, wingspan: number}} Individual */

const TIME_TOLERANCE = 1e-6; // s, for the rounding of a step's time

/**
 * A number in [0, 1) that is constant for each id, as in `behaviors/rng.py`.
 * @param {number} id
 * @param {number} index
 */
export function trait(id, index) {
  return (Math.imul(id, shared.rng.TRAIT_STRIDES[index]) >>> 8) / 2 ** 24;
}

/** @type {(id: number, species: Species) => number} m */
export const wingspanOf = (id, { size, variation }) =>
  size * (1 + variation * (2 * trait(id, shared.rng.SIZE_TRAIT) - 1));

/** @type {(group: Group, row: number) => Individual} */
export function individual(group, row) {
  const id = group.birds.ids[row];
  return { ...group, row, id, position: vectorAt(group.birds.positions, row), wingspan: wingspanOf(id, group.species) };
}

export class Moment {
  /**
   * @param {Content} content
   * @param {Look} look
   * @param {Side} side
   * @param {number} index of the side
   */
  constructor(content, look, { before, after, share, steering }, index = 0) {
    this.content = content;
    this.look = look;
    this.hidden = new Set(look.hidden);
    this.steering = steering;
    this.isPlain = content.stage.name === "plain";
    this.period = content.world.boundary === "wrap" ? content.world.size : [0, 0, 0];
    this.time = before.time + share * (after.time - before.time);
    this.animationTime = this.time + content.animationOffset;
    const sceneries = content.sceneries[index] ?? content.sceneries[0];
    this.scenery = sceneries.findLast(({ time }) => time <= this.time + TIME_TOLERANCE) ?? sceneries[0];
    /** @type {Group[]} */
    this.groups = after.species.map((birds, index) => ({
      birds: before === after || share >= 1 ? birds : interpolate(before.species[index], birds, share, this.period),
      species: content.species[index],
    }));
    const peaceful = this.groups.filter(({ birds, species }) => birds.ids.length && !species.hunts);
    this.flocks = peaceful.length ? peaceful : this.groups.slice(0, 1);
    this.selected = this.find(steering?.id ?? look.selected);
  }

  /** @param {number | null} id */
  find(id) {
    for (const group of id === null ? [] : this.groups) {
      const row = rowOf(group.birds.ids, id ?? 0);
      if (row >= 0) return individual(group, row);
    }
    return null;
  }

  /** The shortest, in a wrapped box. @param {Vector} from @param {Vector} to */
  offset(from, to) {
    return subtract(to, from).map((value, axis) => wrap(value, this.period[axis]));
  }

  /** Some birds of each flock, which are the same from frame to frame. @param {"positions" | "velocities"} name */
  sample(name) {
    return this.flocks.flatMap(({ birds }) => {
      const stride = Math.floor(birds.ids.length / shared.framing.SAMPLED_BIRDS) + 1;
      return Array.from({ length: Math.ceil(birds.ids.length / stride) }, (_, row) =>
        vectorAt(birds[name], row * stride),
      );
    });
  }

  /** Of the flocks, m. In a wrapped box it is the circular mean, which is right across a seam. */
  center() {
    const points = this.sample("positions");
    const center = mean(points);
    if (!this.period[0]) return center;
    const angles = points.map((point) =>
      subtract(point, center).map((each, axis) => (2 * Math.PI * each) / this.period[axis]),
    );
    const [sines, cosines] = [Math.sin, Math.cos].map((wave) => mean(angles.map((each) => each.map(wave))));
    return add(
      center,
      this.period.map((period, axis) => (period * Math.atan2(sines[axis], cosines[axis])) / (2 * Math.PI)),
    );
  }

  /**
   * How many times life size a species is drawn, as in `graphics/appearance.py`.
   * @param {Species} species
   * @param {Camera} camera
   */
  magnification(species, camera) {
    if (!this.isPlain) return species.displayScale;
    const count = this.groups.reduce((total, { birds }) => total + birds.ids.length, 0);
    const crowding = Math.cbrt(Math.min(shared.plain.FULL_SIZE_COUNT / count, 1));
    const shape = species.isSphere ? shared.plain.SPHERE_SCALE : 1;
    const drawnSpan = shared.plain.MAX_SPAN * 2 * camera.tanHalfFov * camera.distance * crowding * shape;
    const flockSpan = this.flocks[0].species.size;
    return species.displayScale * Math.max((drawnSpan / flockSpan) * Math.sqrt(Math.min(flockSpan / species.size, 1)), 1);
  }
}

/**
 * By bisection; -1 if it is absent.
 * @param {Int32Array} ids
 * @param {number} id
 */
export function rowOf(ids, id) {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? low : -1;
}

/**
 * A bird that is new at the later step is as it is then.
 * @param {Birds} before
 * @param {Birds} after
 * @param {number} share
 * @param {Vector} period
 * @returns {Birds}
 */
function interpolate(before, after, share, period) {
  const positions = after.positions.slice();
  const headings = after.headings.slice();
  const ups = after.ups.slice();
  const wingPhases = after.wingPhases.slice();
  const settling = after.settling.slice();
  const lag = 1 - share;
  const phasePeriod = shared.wingbeat.WING_PHASE_PERIOD;
  let old = 0;
  for (let row = 0; row < after.ids.length; row++) {
    while (before.ids[old] < after.ids[row]) old++;
    if (before.ids[old] !== after.ids[row]) continue;
    for (let axis = 0; axis < 3; axis++) {
      const [to, from] = [3 * row + axis, 3 * old + axis];
      positions[to] -= lag * wrap(positions[to] - before.positions[from], period[axis]);
      headings[to] -= lag * (headings[to] - before.headings[from]);
      ups[to] -= lag * (ups[to] - before.ups[from]);
    }
    wingPhases[row] -= lag * wrap(wingPhases[row] - before.wingPhases[old], phasePeriod);
    settling[row] -= lag * (settling[row] - before.settling[old]);
  }
  return { ...after, positions, headings, ups, wingPhases, settling };
}
