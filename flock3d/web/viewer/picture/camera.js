// An orbit camera, as in `scene/camera/orbit.py`. It never changes: each move gives another.

import { shared } from "flock3d/picture/shared.js";
import { add, clamp, cross, DEGREE, dot, mix, scale, subtract, wrap } from "flock3d/picture/vectors.js";

/** @import {Vector} from "flock3d/picture/content.js" */

/**
 * Angles are in degrees.
 * @typedef {object} Pose
 * @property {Vector} target m
 * @property {number} distance m
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} field_of_view
 * @property {number} roll
 */

export class Camera {
  /**
   * @param {Pose} pose
   * @param {{shift: number[], minHeight: number}} rig a camera file may shift its lens, and go underground
   */
  constructor(
    { target, distance, yaw, pitch, field_of_view, roll },
    rig = { shift: [0, 0], minHeight: shared.orbit.MIN_EYE_HEIGHT },
  ) {
    this.pose = { target, distance, yaw: wrap(yaw, 360), pitch: clamp(pitch, -90, 90), field_of_view, roll };
    this.rig = rig;
    this.target = target;
    this.distance = distance;
    this.tanHalfFov = Math.tan((field_of_view * DEGREE) / 2);

    const [turn, dip, tilt] = scale([yaw, this.pose.pitch, roll], DEGREE);
    const level = [Math.cos(turn), 0, -Math.sin(turn)];
    this.ahead = scale([Math.sin(turn) * Math.cos(dip), Math.sin(dip), Math.cos(turn) * Math.cos(dip)], -1);
    const upright = cross(level, this.ahead);
    this.right = add(scale(level, Math.cos(tilt)), upright, -Math.sin(tilt));
    this.up = add(scale(upright, Math.cos(tilt)), level, Math.sin(tilt));
    this.eye = add(target, this.ahead, -distance);
    this.eye[1] = Math.max(this.eye[1], rig.minHeight);
  }

  /** @param {Partial<Pose>} changes @returns {Camera} */
  with(changes) {
    return new Camera({ ...this.pose, ...changes }, this.rig);
  }

  /**
   * Right and up from the picture's centre in half heights, and the depth in m.
   * @param {Vector} point
   */
  project(point) {
    const offset = subtract(point, this.eye);
    const depth = dot(offset, this.ahead);
    const halfHeight = Math.max(depth, 1e-9) * this.tanHalfFov;
    const [shiftX, shiftY] = this.rig.shift;
    return [dot(offset, this.right) / halfHeight - shiftX, dot(offset, this.up) / halfHeight - shiftY, depth];
  }

  /**
   * Pixels from the top left, and the depth in m.
   * @param {Vector} point
   * @param {number[]} size pixels
   */
  toPixels(point, [width, height]) {
    const [x, y, depth] = this.project(point);
    return [(width + x * height) / 2, (height - y * height) / 2, depth];
  }

  /**
   * The point at the target's depth that has these pixels.
   * @param {number[]} pixels from the top left
   * @param {number[]} size pixels
   */
  fromPixels([x, y], [width, height]) {
    const [shiftX, shiftY] = this.rig.shift;
    const across = add(scale(this.right, (2 * x - width) / height + shiftX), this.up, 1 - (2 * y) / height + shiftY);
    return add(this.eye, add(this.ahead, across, this.tanHalfFov), this.distance);
  }

  /**
   * From offsets from the eye to clip space, column by column.
   * @param {number} aspect
   */
  matrix(aspect) {
    const near = clamp(0.005 * this.distance, 0.02, 50);
    const far = 1e5 * near;
    const [shiftX, shiftY] = this.rig.shift;
    const x = scale(add(scale(this.right, 1 / this.tanHalfFov), this.ahead, -shiftX), 1 / aspect);
    const y = add(scale(this.up, 1 / this.tanHalfFov), this.ahead, -shiftY);
    const z = scale(this.ahead, (far + near) / (far - near));
    const columns = [0, 1, 2].flatMap((axis) => [x[axis], y[axis], z[axis], this.ahead[axis]]);
    return [...columns, 0, 0, (-2 * far * near) / (far - near), 0];
  }

  /**
   * The closest camera that shows the whole box from the same direction.
   * @param {Vector} size m
   * @param {number} aspect
   * @returns {Camera}
   */
  framing(size, aspect) {
    const half = scale(size, 0.5);
    const distances = Array.from({ length: 8 }, (_, bits) => {
      const corner = half.map((value, axis) => ((bits >> axis) & 1 ? value : -value));
      const reach = Math.max(Math.abs(dot(corner, this.right)) / aspect, Math.abs(dot(corner, this.up)));
      return (reach * shared.orbit.FRAMING_MARGIN) / this.tanHalfFov - dot(corner, this.ahead);
    });
    const distance = limitedDistance(Math.max(...distances));
    // Backing away while looking up would end on the ground, from where the floor is only a line.
    const minPitch = -Math.asin(Math.min(((1 - shared.orbit.MIN_FRAMING_HEIGHT) * half[1]) / distance, 1)) / DEGREE;
    if (this.pose.pitch > minPitch - 0.5) return this.with({ target: [0, half[1], 0], distance });
    return this.with({ pitch: minPitch }).framing(size, aspect);
  }

  /** @param {number} yaw @param {number} pitch */
  orbited(yaw, pitch) {
    return this.with({ yaw: this.pose.yaw + yaw, pitch: this.pose.pitch + pitch });
  }

  /** @param {Vector} offset m */
  moved(offset) {
    const target = add(this.target, offset);
    // The target stops sinking once the eye is on the ground, so that climbing responds at once.
    const lowest = Math.min(this.target[1], shared.orbit.MIN_EYE_HEIGHT + this.distance * this.ahead[1]);
    target[1] = Math.max(target[1], lowest);
    const limit = shared.orbit.MAX_TARGET_COORDINATE;
    return this.with({ target: target.map((value) => clamp(value, -limit, limit)) });
  }

  /** @param {number} factor */
  zoomed(factor) {
    return this.with({ distance: limitedDistance(this.distance * factor) });
  }

  /**
   * Angles go the short way round.
   * @param {Camera} other
   * @param {number} share
   */
  toward(other, share) {
    /** @type {(name: Exclude<keyof Pose, "target">, period?: number) => number} */
    const blend = (name, period = 0) => this.pose[name] + share * wrap(other.pose[name] - this.pose[name], period);
    return other.with({
      target: mix(this.target, other.target, share),
      distance: blend("distance"),
      yaw: blend("yaw", 360),
      pitch: blend("pitch"),
      field_of_view: blend("field_of_view"),
      roll: blend("roll", 360),
    });
  }
}

/** @param {number} distance m */
export function limitedDistance(distance) {
  const [least, greatest] = shared.orbit.DISTANCES;
  return clamp(distance, least, greatest);
}
