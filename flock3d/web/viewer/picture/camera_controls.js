// The camera's settings, and how a user's moves change them, as in `app/input/camera_control.py`.

import { isOperated, isScripted, subjectOf, wantedCamera } from "flock3d/picture/camera_modes.js";
import { Director } from "flock3d/picture/director.js";
import { shared } from "flock3d/picture/shared.js";
import { add, clamp, scale } from "flock3d/picture/vectors.js";

/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {CameraSettings, Content} from "flock3d/picture/content.js" */
/** @import {Moment} from "flock3d/picture/moment.js" */

/**
 * Those of some dotted keys that are in a table, by their own names. An empty list unsets a key.
 * @param {string} table
 * @param {Record<string, unknown>} changes
 */
export function changesIn(table, changes) {
  const own = Object.entries(changes).filter(([key]) => key.startsWith(`${table}.`));
  return Object.fromEntries(
    own.map(([key, value]) => [key.slice(table.length + 1), Array.isArray(value) && !value.length ? null : value]),
  );
}

export class CameraControls {
  #content;
  #given; // the settings without the user's moves
  #directors = [new Director(), new Director()];
  /** What the first side last showed. @type {{moment: Moment, camera: Camera, size: number[]} | null} */
  #shown = null;

  /** @param {Content} content */
  constructor(content) {
    this.#content = content;
    this.settings = this.#given = content.camera.settings;
    /** Whether the flock is told to land, so that the operator frames its perches. */
    this.landing = content.world.landing;
  }

  /** @param {Record<string, unknown>} changes `camera.*` keys */
  set(changes) {
    const own = changesIn("camera", changes);
    this.#given = { ...this.#given, ...own };
    this.#follow({ ...this.settings, ...own });
  }

  /** Undo the user's moves. */
  reset() {
    this.#follow(this.#given);
  }

  /** @param {number} dx @param {number} dy CSS pixels */
  orbit(dx, dy) {
    const degrees = shared.controls.ORBIT_DEGREES;
    this.#move((camera, height) => camera.orbited((-degrees * dx) / height, (degrees * dy) / height));
  }

  /** @param {number} dx @param {number} dy CSS pixels */
  pan(dx, dy) {
    this.#move((camera, height) => {
      const metresPerPixel = (2 * camera.tanHalfFov * camera.distance) / height;
      return camera.moved(scale(add(scale(camera.up, dy), camera.right, -dx), metresPerPixel));
    });
  }

  /** @param {number} factor on the distance to the target */
  zoom(factor) {
    this.#move((camera) => camera.zoomed(factor ** this.settings.speed));
  }

  /**
   * Each direction is from -1 to 1.
   * @param {number} right
   * @param {number} up
   * @param {number} forward
   * @param {number} seconds
   */
  fly(right, up, forward, seconds) {
    if (!(right || up || forward)) return;
    this.#move((camera) => {
      const speed = Math.max(shared.controls.FLY_RATE * camera.distance, shared.controls.MIN_FLY_SPEED);
      const direction = add(add([0, up, 0], camera.right, right), camera.ahead, forward);
      return camera.moved(scale(direction, speed * this.settings.speed * seconds));
    });
  }

  /**
   * A camera for each side.
   * @param {Moment[]} moments
   * @param {number[]} size of a side, CSS pixels
   * @param {number} seconds
   */
  advance(moments, size, seconds) {
    const cameras = moments.map((moment, side) =>
      this.#directors[side].camera(moment, this, size[0] / size[1], seconds),
    );
    this.#shown = { moment: moments[0], camera: cameras[0], size };
    return cameras;
  }

  /** @param {CameraSettings} settings */
  #follow(settings) {
    if (!isOperated(this.#content, this.settings)) for (const { operator } of this.#directors) operator.forget();
    this.settings = settings;
  }

  /**
   * A following camera keeps following when it is orbited or zoomed. Any other move sets it free.
   * @param {(camera: Camera, height: number) => Camera} move
   */
  #move(move) {
    if (!this.#shown) return;
    const { moment, camera, size } = this.#shown;
    const { settings } = this;
    const before = isOperated(this.#content, settings) ? camera : wantedCamera(moment, settings, size[0] / size[1]);
    const after = move(before, size[1]);
    const moved = { ...settings, ...after.pose };
    if (isScripted(this.#content, settings)) this.settings = { ...moved, scripted: false };
    else if (settings.mode === "orbit") {
      this.settings = { ...moved, yaw: moved.yaw - shared.cameraModes.ORBIT_SPEED * moment.time }; // at time 0
    } else if (settings.mode === "auto" || after.target !== before.target) this.settings = { ...moved, mode: "free" };
    else if (subjectOf(moment, settings)) {
      this.settings = {
        ...settings,
        chase_yaw: settings.chase_yaw + after.pose.yaw - before.pose.yaw,
        chase_pitch: clamp(settings.chase_pitch + after.pose.pitch - before.pose.pitch, -90, 90),
        chase_distance: (settings.chase_distance * after.distance) / before.distance,
      };
    } else this.settings = moved;
  }
}
