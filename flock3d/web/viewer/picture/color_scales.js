// Colouring birds by a quantity, as in `graphics/color_scales.py`.

import { clamp, length, mix, vectorAt } from "flock3d/picture/vectors.js";

/** @typedef {import("flock3d/frame.js").Birds} Birds */
/** @typedef {import("flock3d/picture/content.js").Color} Color */
/** @typedef {import("flock3d/picture/moment.js").Group} Group */
/** @typedef {import("flock3d/picture/moment.js").Moment} Moment */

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
