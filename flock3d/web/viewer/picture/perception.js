// What the selected bird perceives, as in `graphics/debug_draw.py`: each radius, its neighbours, and its blind angle.

import { faded } from "flock3d/picture/lines.js";
import { shared } from "flock3d/picture/shared.js";
import { add, clamp, cross, DEGREE, length, normalize, scale, subtract, vectorAt } from "flock3d/picture/vectors.js";

/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {Color, Vector} from "flock3d/picture/content.js" */
/** @import {Lines} from "flock3d/picture/lines.js" */
/** @import {Individual, Moment} from "flock3d/picture/moment.js" */

/** @type {(moment: Moment, behavior: string) => Color} */
export const colorOf = ({ content }, behavior) =>
  Object.hasOwn(content.overlays.behaviorColors, behavior) ? content.overlays.behaviorColors[behavior] : [1, 1, 1];

/**
 * From a bird to those of some ids that still fly.
 * @type {(moment: Moment, bird: Individual, ids: number[]) => Vector[]}
 */
export const offsetsTo = (moment, bird, ids) =>
  Array.from(ids).flatMap((id) => {
    const neighbor = moment.find(id);
    return neighbor ? [moment.offset(bird.position, neighbor.position)] : [];
  });

/** @type {(lines: Lines, moment: Moment, bird: Individual, camera: Camera) => void} */
export function addPerception(lines, moment, bird, camera) {
  const { position, wingspan, species } = bird;
  const drawnSpan = wingspan * moment.magnification(species, camera);
  lines.ring(position, 0.8 * drawnSpan, camera, faded(moment.content.overlays.contrastColor, 0.9), 1.5);
  if (!moment.steering) return;
  const { radii, neighbors } = moment.steering;
  for (const [name, radius] of Object.entries(radii)) addSphere(lines, position, radius, camera, colorOf(moment, name));

  let reach = Math.max(wingspan, ...Object.values(radii));
  // The rule with the fewest neighbours is drawn last, so a neighbour that several rules share has its colour.
  const searches = Object.entries(neighbors).sort(([, first], [, second]) => second.length - first.length);
  for (const [name, ids] of searches) {
    const color = faded(colorOf(moment, name), clamp(8 / ids.length, 0.15, 0.7));
    for (const offset of offsetsTo(moment, bird, ids.slice(0, shared.debugDraw.MAX_NEIGHBOR_LINES))) {
      reach = Math.max(reach, length(offset));
      lines.segment(position, add(position, offset), color, 1.2);
    }
  }
  if (!(searches.length && species.blindAngle)) return;
  const heading = normalize(vectorAt(bird.birds.headings, bird.row));
  const halfAngle = (species.blindAngle * DEGREE) / 2;
  const color = shared.debugDraw.BLIND_CONE_COLOR;
  const center = add(position, heading, -reach * Math.cos(halfAngle));
  const rim = lines.circle(center, perpendiculars(heading, reach * Math.sin(halfAngle)), color, 1.6);
  for (const point of rim.filter((_, index) => index % 4 === 0)) lines.segment(position, point, color, 1);
}

/**
 * Its equator and, seen from outside, its silhouette.
 * @type {(lines: Lines, center: Vector, radius: number, camera: Camera, color: number[]) => void}
 */
function addSphere(lines, center, radius, { eye }, color) {
  lines.circle(center, perpendiculars([0, 1, 0], radius), faded(color, 0.45), 1.2);
  const offset = subtract(center, eye);
  // In perspective the silhouette is a smaller circle, and nearer to the eye.
  const nearness = 1 - (radius / length(offset)) ** 2;
  if (nearness <= 0) return;
  lines.circle(
    add(eye, offset, nearness),
    perpendiculars(offset, radius * Math.sqrt(nearness)),
    faded(color, 0.9),
    1.8,
  );
}

/**
 * Two vectors of a length, at right angles to this one and to each other.
 * @type {(vector: Vector, size: number) => Vector[]}
 */
function perpendiculars(vector, size) {
  const unit = normalize(vector);
  const first = normalize(cross(unit, Math.abs(unit[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]));
  return [scale(first, size), scale(cross(unit, first), size)];
}
