// Camera smoothing, as in `graphics/director.py`: the camera on screen eases toward the one that its mode asks for.

import { isOperated, isScripted, subjectOf, wantedCamera } from "flock3d/picture/camera_modes.js";
import { flockFraming } from "flock3d/picture/framing.js";
import { Operator } from "flock3d/picture/operator.js";
import { shared } from "flock3d/picture/shared.js";
import { add, subtract } from "flock3d/picture/vectors.js";

/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {CameraSettings} from "flock3d/picture/content.js" */
/** @import {Moment} from "flock3d/picture/moment.js" */

export class Director {
  operator = new Operator();
  /** @type {Camera | null} */
  #camera = null;
  #shot = "";
  #anchor = [0, 0, 0]; // what the camera followed, in the previous frame
  #time = 0; // of the previous frame, s
  #transitionLeft = 0; // s

  /**
   * @param {Moment} moment
   * @param {{settings: CameraSettings, landing: boolean}} controls
   * @param {number} aspect
   * @param {number} seconds since the previous frame; with 0 there is no easing, since no other frame may follow
   */
  camera(moment, { settings, landing }, aspect, seconds) {
    const { content, time } = moment;
    const framing = isOperated(content, settings) ? flockFraming(moment, settings, aspect, landing) : null;
    const desired = framing ? this.operator.camera(settings, framing, time) : wantedCamera(moment, settings, aspect);
    const mode = framing ? "operated" : isScripted(content, settings) ? "scripted" : settings.mode;
    const bird = subjectOf(moment, settings);
    const shot = `${mode} ${bird?.id}`;
    const anchor = bird || mode === "track" ? desired.target : [0, 0, 0];

    const transition = shared.director.TRANSITION_SECONDS;
    const elapsed = time - this.#time;
    const hasJumped = mode === "operated" && !(elapsed >= 0 && elapsed < shared.director.MAX_DRIFT_SECONDS);
    let camera = this.#camera ?? desired;
    if (!seconds || !this.#camera) this.#transitionLeft = 0;
    else if (shot !== this.#shot)
      this.#transitionLeft = mode === "free" ? 0 : transition; // a hand is not kept waiting
    else if (hasJumped) this.#transitionLeft = transition - shared.director.EASE_IN_SECONDS;
    else {
      this.#transitionLeft = Math.max(this.#transitionLeft - seconds, 0);
      camera = camera.with({ target: add(camera.target, subtract(anchor, this.#anchor)) }); // or easing would lag
    }
    this.#shot = shot;
    this.#anchor = anchor;
    this.#time = time;

    const isExact = !seconds || ((mode === "scripted" || mode === "operated") && !this.#transitionLeft);
    this.#camera = isExact ? desired : camera.toward(desired, -Math.expm1(-this.#easingRate(mode) * seconds));
    return this.#camera;
  }

  /** @param {string} mode */
  #easingRate(mode) {
    const left = this.#transitionLeft;
    const isDamped = left || shared.director.DAMPED_MODES.includes(mode);
    let rate = isDamped ? shared.director.TRANSITION_RATE : shared.director.MANUAL_RATE;
    // The operator's camera moves on, so the easing has to catch up by the end.
    if (mode === "operated") rate = Math.max(rate, 2 / Math.max(left, 1e-3));
    return rate * Math.min((shared.director.TRANSITION_SECONDS - left) / shared.director.EASE_IN_SECONDS, 1);
  }
}
