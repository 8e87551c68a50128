// Composing a shot, as in `graphics/framing.py`: where the camera has to stand to hold the flock.

import { Camera, limitedDistance } from "flock3d/picture/camera.js";
import { shared } from "flock3d/picture/shared.js";
import { add, DEGREE, dot, mean, mix, ramp, scale, subtract, sum, vectorsOf } from "flock3d/picture/vectors.js";

/** @import {CameraSettings, Vector} from "flock3d/picture/content.js" */
/** @import {Moment} from "flock3d/picture/moment.js" */

/** @typedef {{center: Vector, distance: number}} Framing */

/**
 * Of the flock, with its perches if they are near; when it is landing, of those alone. Null if the box is the subject.
 * @param {Moment} moment
 * @param {CameraSettings} settings
 * @param {number} aspect
 * @param {boolean} isLanding
 * @returns {Framing | null}
 */
export function flockFraming(moment, settings, aspect, isLanding) {
  const positions = moment.sample("positions");
  if (showsWholeBox(moment) || !positions.length) return null;
  const velocity = mean(moment.sample("velocities"));
  const forward = forwardOf(settings);
  const approach = scale(forward, Math.min(dot(velocity, forward), 0));
  const lead = add(scale(velocity, shared.framing.LEAD_SECONDS), approach, shared.framing.APPROACH_LEAD_SECONDS);
  const anticipation = Math.min(moment.time, 1); // the operator's lag takes a second to build up
  const birds = positions.map((position) => add(position, lead, anticipation));

  let framing = frameSubjects([birds], settings, aspect);
  const { perches } = moment.content.world;
  if (perches && isLanding) framing = frameSubjects([vectorsOf(perches.whole)], settings, aspect);
  else if (perches) {
    const both = frameSubjects([birds, vectorsOf(perches.inner), vectorsOf(perches.base)], settings, aspect);
    // The perches are let go as they would make the flock too small.
    const weight = 1 - ramp(both.distance / framing.distance, shared.framing.PERCHES_SHOWN);
    const distance = framing.distance + weight * (both.distance - framing.distance);
    framing = { center: mix(framing.center, both.center, weight), distance };
  }
  const minDistance = shared.framing.MIN_DISTANCE * moment.flocks[0].species.size;
  return { center: framing.center, distance: Math.max(framing.distance, minDistance) };
}

/**
 * The eye is where it would be for a framing centred on `stand`, and the camera pans from there.
 * @param {CameraSettings} settings
 * @param {Framing} framing
 * @param {Vector} stand
 */
export function framedCamera(settings, framing, stand) {
  const camera = facing(settings);
  const distance = settings.distance ?? framing.distance;
  const center = settings.target ?? framing.center;
  let eye = add(center, forwardOf(settings), -distance);
  const target = add(eye, camera.ahead, distance);
  // Looking straight down, a pan would spin the picture, so the camera moves instead.
  if (!settings.target) eye = add(eye, subtract(stand, center), Math.cos(settings.pitch * DEGREE) ** 2);
  if (!keepsHeight(settings)) eye[1] = Math.max(eye[1], Math.min(shared.framing.MIN_EYE_HEIGHT, 0.1 * distance));
  const [x, y, z] = subtract(eye, target);
  const level = Math.hypot(x, z);
  const yaw = level > 1e-6 * distance ? Math.atan2(x, z) / DEGREE : settings.yaw;
  return camera.with({ target, distance: Math.hypot(level, y), yaw, pitch: Math.atan2(y, level) / DEGREE });
}

/**
 * The unit vector along which the camera closes in: where it looks, or level if it keeps to a height.
 * @param {CameraSettings} settings
 */
export function forwardOf(settings) {
  return facing(keepsHeight(settings) ? { ...settings, pitch: 0 } : settings).ahead;
}

/** @param {CameraSettings} settings */
export function facing(settings) {
  return new Camera({ ...settings, target: [0, 0, 0], distance: 1 });
}

/**
 * All but the stragglers of each subject are in the picture.
 * @param {Vector[][]} subjects
 * @param {CameraSettings} settings
 * @param {number} aspect
 * @returns {Framing}
 */
function frameSubjects(subjects, settings, aspect) {
  const { right, up, ahead, tanHalfFov } = facing(settings);
  /** @param {(point: Vector) => number} measure */
  const outermost = (measure) => Math.max(...subjects.map((points) => edge(points.map(measure))));
  const bothWays = [right, up, ahead].flatMap((axis) => [axis, scale(axis, -1)]);
  const center = settings.target ?? sum(bothWays.map((way) => scale(way, outermost((point) => dot(point, way)) / 2)));
  if (keepsHeight(settings)) center[1] = settings.height ?? 0;

  // Each side of the picture bounds the distance at which a point is inside it.
  const halfHeight = shared.framing.FILL * tanHalfFov;
  const forward = forwardOf(settings);
  const sides = bothWays.slice(0, 4).map((way, index) => {
    const outward = add(way, ahead, -halfHeight * (index < 2 ? aspect : 1));
    return scale(outward, 1 / Math.max(-dot(outward, forward), shared.framing.MIN_CLOSING_RATE));
  });
  const needed = outermost((point) => Math.max(...sides.map((side) => dot(point, side) - dot(center, side))));
  return { center, distance: limitedDistance(needed) };
}

/**
 * The mean between two high quantiles, which changes more smoothly than one would.
 * @param {number[]} values
 */
function edge(values) {
  const [low, high] = shared.framing.OUTERMOST;
  const last = values.length - 1;
  const outer = Float64Array.from(values)
    .sort()
    .subarray(Math.round(low * last), Math.round(high * last) + 1);
  return outer.reduce((total, value) => total + value) / outer.length;
}

/** @param {CameraSettings} settings */
function keepsHeight(settings) {
  return settings.height !== null && !settings.target && settings.pitch <= 0;
}

/** @param {Moment} moment */
function showsWholeBox({ content, flocks, isPlain }) {
  const { boundary, size } = content.world;
  const isSmall = boundary === "walls" && Math.max(...size) <= shared.framing.MAX_DIAGRAM_SIZE * flocks[0].species.size;
  return boundary === "wrap" || content.letters !== null || (isPlain && isSmall);
}
