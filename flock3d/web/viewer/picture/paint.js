// Each bird's paint, as in `graphics/appearance.py`.
// With alpha 0 it tints the plumage, and with alpha 1 it replaces it.

import { colorAt } from "flock3d/picture/color_scales.js";
import { trait } from "flock3d/picture/moment.js";
import { shared } from "flock3d/picture/shared.js";
import { mix } from "flock3d/picture/vectors.js";

/** @import {ColorScale} from "flock3d/picture/color_scales.js" */
/** @import {Color, Species} from "flock3d/picture/content.js" */
/** @import {Group, Moment} from "flock3d/picture/moment.js" */

const SHADES = 64; // of a smooth scale, which spares each bird the inverse of the filmic curve

/**
 * @param {Moment} moment
 * @param {Group} group
 * @param {ColorScale | null} scale
 * @returns {(row: number) => number[]} linear RGBA, which the next call may overwrite
 */
export function painter(moment, group, scale) {
  const { ids } = group.birds;
  if (scale?.groups.includes(group)) {
    const shade = shades((fraction) => colorAt(scale, fraction));
    return (row) => shade(scale.fraction(group, row));
  }
  const paint = moment.isPlain ? plainPainter(moment, group.species) : plumageTint();
  const leader = group.species.hasLeader ? solid(moment.content.overlays.leaderColor) : null;
  return (row) => (leader && row === 0 ? leader : paint(ids[row]));
}

/**
 * Tones vary, to separate birds in a crowd. When one is selected, the others fade.
 * @param {Moment} moment
 * @param {Species} species
 * @returns {(id: number) => number[]}
 */
function plainPainter({ steering }, species) {
  const own = solid(species.hunts ? shared.plain.PREDATOR_COLOR : shared.plain.INK);
  const fading = steering ? 0.85 : 0;
  const shade = shades((tone) => mix(mix(shared.plain.INK, shared.plain.SLATE, tone ** 2), shared.plain.FADED, fading));
  return (id) => (species.hunts || id === steering?.id ? own : shade(trait(id, 2)));
}

/** Each bird is a little lighter or darker, and warmer or cooler. @returns {(id: number) => number[]} */
function plumageTint() {
  const tint = [0, 0, 0, 0];
  return (id) => {
    const brightness = 0.8 + 0.4 * trait(id, 2);
    const warmth = 0.3 * (trait(id, 3) - 0.5);
    tint[0] = brightness * (1 + warmth);
    tint[1] = brightness * (1 + 0.5 * warmth);
    tint[2] = brightness * (1 - 0.5 * warmth);
    return tint;
  };
}

/** @type {(color: (fraction: number) => Color) => (fraction: number) => number[]} */
function shades(color) {
  const paints = Array.from({ length: SHADES + 1 }, (_, index) => solid(color(index / SHADES)));
  return (fraction) => paints[Math.min(Math.round(SHADES * fraction), SHADES)] ?? paints[0];
}

/**
 * Invert the filmic curve and the shading, so that a bird appears in the colour that the legend shows.
 * @param {Color} color
 */
function solid(color) {
  const radiance = color.slice(0, 3).map((channel) => {
    const squared = Math.min(channel, shared.appearance.BRIGHTEST_PAINT) ** 2;
    const contrasted = (shared.film.FILM_PIVOT * squared) / (1 - squared);
    return Math.sqrt(contrasted + shared.film.FILM_TOE ** 2 / 4) - shared.film.FILM_TOE / 2;
  });
  return [...radiance.map((channel) => channel / shared.appearance.PAINT_SHADE), 1];
}
