// Colouring birds by a quantity, as in `graphics/color_scales.py`.

import { Proximity } from "flock3d/measuring/proximity.js";
import { shared } from "flock3d/picture/shared.js";
import { clamp, length, mix, vectorAt, vectorsOf } from "flock3d/picture/vectors.js";

/** @import {Birds} from "flock3d/frame.js" */
/** @import {Color} from "flock3d/picture/content.js" */
/** @import {Group, Moment} from "flock3d/picture/moment.js" */

/**
 * @typedef {object} ColorScale
 * @property {string} title
 * @property {Color[]} colors
 * @property {string[]} labels evenly spaced along the colours
 * @property {boolean} isCategorical
 * @property {Group[]} groups those that it colours
 * @property {(group: Group, row: number) => number} fraction how far along the scale a bird is
 */

const STATES = ["flying", "landing", "perched", "taking off"];

/**
 * Null if the birds keep their plumage.
 * @param {Moment} moment
 * @returns {ColorScale | null}
 */
export function scaleOf(moment) {
  const { content, flocks, groups } = moment;
  const { palette } = content.overlays;
  const name = moment.look.color_by;
  const smooth = { title: name, colors: palette.sequential, isCategorical: false, groups: flocks };
  if (name === "species") {
    const present = groups.filter(({ birds }) => birds.ids.length);
    const colors = present.map((group) => palette.species[groups.indexOf(group)]);
    const labels = present.map(({ species }) => species.name);
    /** @param {Group} group */
    const fraction = (group) => present.indexOf(group) / Math.max(present.length - 1, 1);
    return present.length ? { title: name, colors, labels, isCategorical: true, groups: present, fraction } : null;
  }
  if (name === "state") {
    /** @type {ColorScale["fraction"]} */
    const fraction = ({ birds }, row) => birds.states[row] / (STATES.length - 1);
    return { ...smooth, colors: palette.states, labels: STATES, isCategorical: true, fraction };
  }
  if (name === "heading") {
    /** @type {ColorScale["fraction"]} */
    const fraction = ({ birds }, row) =>
      0.5 + Math.atan2(birds.headings[3 * row], birds.headings[3 * row + 2]) / (2 * Math.PI);
    return { ...smooth, colors: palette.cyclic, labels: ["-z", "-x", "+z", "+x", "-z"], fraction };
  }
  if (name === "speed") {
    /** @type {ColorScale["fraction"]} */
    const speed = ({ birds }, row) => length(vectorAt(birds.velocities, row));
    const limits = flocks.flatMap(({ species }) => species.speeds ?? []);
    const hasLimits = flocks.every(({ species }) => species.speeds);
    const range = hasLimits ? [Math.min(...limits), Math.max(...limits)] : roundRange(flocks, speed);
    return { ...smooth, title: `speed, ${content.units.speed}`, ...over(range, speed) };
  }
  if (name === "crowding") return { ...smooth, ...crowding(moment) };
  if (name === "group") return { ...smooth, colors: palette.groups, isCategorical: true, ...grouping(moment) };
  const holders = groups.filter(({ birds }) => Object.hasOwn(birds.channels, name));
  if (!holders.length) return null;
  /** The state of a user's rule. A vector is shown by its length. @type {ColorScale["fraction"]} */
  const value = ({ birds }, row) => {
    const values = birds.channels[name];
    return values.length > birds.ids.length ? length(vectorAt(values, row)) : values[row];
  };
  return { ...smooth, title: name.replaceAll("_", " "), groups: holders, ...over(roundRange(holders, value), value) };
}

/**
 * @param {ColorScale} scale
 * @param {number} fraction
 */
export function colorAt({ colors, isCategorical }, fraction) {
  const position = clamp(fraction || 0, 0, 1) * (colors.length - 1);
  if (isCategorical) return colors[Math.round(position)];
  return mix(colors[Math.floor(position)], colors[Math.ceil(position)], position % 1);
}

/** @type {(moment: Moment) => Pick<ColorScale, "title" | "labels" | "fraction">} */
function crowding({ content, flocks, period }) {
  const count = shared.colorScales.CROWDING_NEIGHBORS;
  const farthest = shared.colorScales.MAX_CROWDING_DISTANCE * flocks[0].species.size;
  const positions = flocks.flatMap(({ birds }) => vectorsOf(birds.positions));
  const fractions = new Proximity(positions, period).nearestDistances(count).map((each) => 1 - each / farthest);
  return {
    title: `crowding: distance to the ${count} nearest`,
    labels: [`${Number(farthest.toPrecision(2))} ${content.units.length}`, "0"],
    fraction: byBird(flocks, fractions),
  };
}

/**
 * The last colour is for perched birds, and the one before it for all the smaller groups.
 * @type {(moment: Moment) => Pick<ColorScale, "title" | "labels" | "fraction">}
 */
function grouping({ content, flocks, period }) {
  const labels = shared.colorScales.GROUP_LABELS;
  const isPerched = flocks.flatMap(({ birds }) => Array.from(birds.states, (state) => STATES[state] === "perched"));
  const airborne = flocks.flatMap(({ birds }) => vectorsOf(birds.positions)).filter((_, bird) => !isPerched[bird]);
  const ranks = new Proximity(airborne, period).groups(content.world.linkingDistance);
  let next = 0;
  const fractions = isPerched.map((sits) =>
    sits ? 1 : Math.min(ranks[next++], labels.length - 2) / (labels.length - 1),
  );
  return { title: "group, from the largest", labels, fraction: byBird(flocks, fractions) };
}

/**
 * Of values for several species, one after another.
 * @type {(groups: Group[], values: number[]) => ColorScale["fraction"]}
 */
function byBird(groups, values) {
  let count = 0;
  const firsts = groups.map(({ birds }) => (count += birds.ids.length) - birds.ids.length);
  return (group, row) => values[firsts[groups.indexOf(group)] + row];
}

/** @type {(range: number[], value: ColorScale["fraction"]) => Pick<ColorScale, "labels" | "fraction">} */
function over([low, high], value) {
  return {
    labels: [low, high].map((end) => String(Number(end.toPrecision(3)))),
    fraction: (group, row) => (value(group, row) - low) / Math.max(high - low, 1e-6),
  };
}

/**
 * From 0 to 1, widened to round numbers where the values need it, so that the scale seldom changes.
 * @type {(groups: Group[], value: ColorScale["fraction"]) => number[]}
 */
function roundRange(groups, value) {
  let [lowest, highest] = [0, 1];
  for (const group of groups) {
    for (let row = 0; row < group.birds.ids.length; row++) {
      const each = value(group, row);
      if (Number.isFinite(each)) [lowest, highest] = [Math.min(lowest, each), Math.max(highest, each)];
    }
  }
  return [lowest < 0 ? -roundUp(-lowest) : 0, roundUp(highest)];
}

/** The first of 1, 2, 5, 10, 20, 50, … that is at least the number. @param {number} number */
function roundUp(number) {
  const decade = 10 ** Math.floor(Math.log10(Math.max(number, 1)));
  return decade * ([1, 2, 5].find((step) => step * decade >= number) ?? 10);
}
