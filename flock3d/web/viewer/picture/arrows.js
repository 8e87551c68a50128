// Why the selected bird turns, as in `graphics/arrows.py`: labelled arrows for the accelerations, and the velocity.

import { faded } from "flock3d/picture/lines.js";
import { colorOf, offsetsTo } from "flock3d/picture/perception.js";
import { shared } from "flock3d/picture/shared.js";
import { add, clamp, cross, length, mean, normalize, scale, subtract, sum, vectorAt } from "flock3d/picture/vectors.js";

/** @import {Steering} from "flock3d/frame.js" */
/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {Vector} from "flock3d/picture/content.js" */
/** @import {Lines} from "flock3d/picture/lines.js" */
/** @import {Individual, Moment} from "flock3d/picture/moment.js" */
/** @import {TextLayout} from "flock3d/picture/text_layout.js" */

/** @typedef {{name: string, vector: Vector, color: number[], width: number}} Arrow a full one is 1 long */

/**
 * The arrows are sized for the picture, and shrink together to stay inside it. Their labels go into the layout.
 * @param {Lines} lines
 * @param {Moment} moment
 * @param {Individual} bird
 * @param {Camera} camera
 * @param {TextLayout} layout
 */
export function addArrows(lines, moment, bird, camera, layout) {
  const { steering } = moment;
  const { size, em } = layout;
  const origin = bird.position;
  /** @param {Vector} point */
  const isOnScreen = (point, margin = 0) => {
    const [x, y, depth] = camera.toPixels(point, size);
    return depth > 0 && Math.min(x, y, size[0] - x, size[1] - y) >= margin;
  };
  if (!steering || !isOnScreen(origin)) return;
  const [tailX, tailY, depth] = camera.toPixels(origin, size);
  const viewHeight = 2 * camera.tanHalfFov * depth; // m that the picture's height covers at the bird
  const arrows = arrowsOf(moment, bird, steering);
  const fullLength = shared.arrows.MAX_LENGTH * viewHeight;
  let reach = fullLength;
  while (reach > 0.1 * fullLength && !arrows.every(({ vector }) => isOnScreen(add(origin, vector, reach), em / 2))) {
    reach *= 0.95;
  }

  // Each label lies farther out than its arrow's tip, with a thin leader line under the arrows.
  const clearance = shared.arrows.BIRD_CLEARANCE * em;
  layout.cover({ left: tailX - clearance, top: tailY - clearance, width: 2 * clearance, height: 2 * clearance });
  for (const { name, vector, color } of arrows) {
    const tip = add(origin, vector, reach);
    const [x, y, tipDepth] = camera.toPixels(tip, size);
    const along = [x - tailX, y - tailY, 0];
    const direction = normalize(along);
    const beyond = Math.max(shared.arrows.LABEL_CLEARANCE * shared.arrows.MAX_LENGTH * size[1] - length(along), 0);
    const box = layout.addLabel(name, color, add([x, y], direction, beyond), direction);
    if (!box) continue;
    const metresPerPixel = (2 * camera.tanHalfFov * tipDepth) / size[1];
    const right = metresPerPixel * (clamp(x, box.left, box.left + box.width) - x);
    const down = metresPerPixel * (clamp(y, box.top, box.top + box.height) - y);
    lines.segment(tip, add(add(tip, camera.right, right), camera.up, -down), faded(color, 0.7), 1);
  }
  const headLength = shared.arrows.HEAD_LENGTH * viewHeight * layout.boldness;
  for (const arrow of arrows)
    addArrow(lines, origin, { ...arrow, vector: scale(arrow.vector, reach) }, headLength, camera);

  const offsets = bird.species.aimsAtCentroid ? offsetsTo(moment, bird, steering.neighbors.cohesion ?? []) : [];
  if (offsets.length && arrows.some(({ name }) => name === "cohesion")) {
    const centroid = add(origin, mean(offsets));
    lines.ring(centroid, 0.004 * viewHeight, camera, colorOf(moment, "cohesion"), 6);
    lines.ring(centroid, 0.014 * viewHeight, camera, colorOf(moment, "cohesion"), 2);
  }
}

/**
 * The accelerations share one scale, so with `look.all_arrows` they add up as drawn.
 * @type {(moment: Moment, bird: Individual, steering: Steering) => Arrow[]}
 */
function arrowsOf(moment, { birds, row, species }, { contributions, budget }) {
  const all = contributions.map(({ name, granted }) => ({
    name,
    vector: [...granted],
    color: colorOf(moment, name),
    width: 3,
  }));
  const strongest = [...all].sort((first, second) => length(second.vector) - length(first.vector));
  const color = moment.content.overlays.contrastColor;
  const total = { name: "total push", vector: sum(all.map(({ vector }) => vector)), color, width: 4.5 };
  const shown = moment.look.all_arrows ? [total, ...all] : strongest.slice(0, shared.steering.STRONGEST);
  const minFullScale = Number.isFinite(budget) ? shared.arrows.MIN_FULL_SCALE * budget : 0;
  const fullScale = Math.max(minFullScale, ...shown.map(({ vector }) => length(vector))) || 1;
  const velocity = vectorAt(birds.velocities, row);
  const going = species.speeds ? scale(velocity, 1 / species.speeds[1]) : normalize(velocity);
  return [
    ...shown.map((arrow) => ({ ...arrow, vector: scale(arrow.vector, 1 / fullScale) })),
    { name: "going this way", vector: going, color: shared.arrows.VELOCITY_COLOR, width: 2 },
  ].filter(({ vector }) => length(vector) > shared.arrows.MIN_LENGTH);
}

/**
 * A shaft and two barbs, over a dark outline.
 * @type {(lines: Lines, start: Vector, arrow: Arrow, headLength: number, camera: Camera) => void}
 */
function addArrow(lines, start, { vector, color, width }, headLength, camera) {
  const tip = add(start, vector);
  const back = scale(vector, -Math.min(headLength / length(vector), 0.5));
  const sideways = scale(cross(back, camera.ahead), 0.45);
  const starts = [start, add(add(tip, back), sideways), subtract(add(tip, back), sideways)];
  for (const each of starts) lines.segment(each, tip, shared.arrows.OUTLINE_COLOR, width + 1.5);
  for (const each of starts) lines.segment(each, tip, color, width);
}
