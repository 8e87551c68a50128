// The camera operator, as in `graphics/camera_operator.py`, who follows the framing with a quick pan and a slow dolly.

import { forwardOf, framedCamera } from "flock3d/picture/framing.js";
import { shared } from "flock3d/picture/shared.js";
import { add, dot, length, mix, scale, subtract } from "flock3d/picture/vectors.js";

/** @import {CameraSettings, Vector} from "flock3d/picture/content.js" */
/** @import {Framing} from "flock3d/picture/framing.js" */

/**
 * A pose is a framing's centre followed by its distance, m.
 * @typedef {object} State
 * @property {number} time s
 * @property {number[]} wanted
 * @property {number[]} noticed after the reaction time, which smooths the start of every move
 * @property {number[]} held
 * @property {Vector} stand the centre of the framing that the eye is placed for
 */

export class Operator {
  /** @type {State | null} */
  #state = null;

  /** Start afresh at the next frame. */
  forget() {
    this.#state = null;
  }

  /**
   * @param {CameraSettings} settings
   * @param {Framing} framing
   * @param {number} time s
   */
  camera(settings, framing, time) {
    const wanted = [...framing.center, settings.distance ?? framing.distance];
    let state = this.#state;
    if (!state || time <= 0 || time < state.time || time - state.time > shared.operator.MAX_GAP_SECONDS) {
      state = { time, wanted, noticed: wanted, held: wanted, stand: framing.center };
    }
    const seen = state;
    const forward = forwardOf(settings);
    const ticks = Math.ceil((time - seen.time) / shared.operator.TICK_SECONDS);
    for (let tick = 1; tick <= ticks; tick++) {
      const share = tick / ticks;
      state = advanced(state, mix(seen.wanted, wanted, share), time - (1 - share) * (time - seen.time), forward);
    }
    this.#state = state;
    return framedCamera(settings, { center: state.held.slice(0, 3), distance: state.held[3] }, state.stand);
  }
}

/** @type {(state: State, wanted: number[], time: number, forward: Vector) => State} */
function advanced(state, wanted, time, forward) {
  /** @param {number} timeConstant s */
  const share = (timeConstant) => -Math.expm1((state.time - time) / timeConstant);
  const noticed = mix(state.noticed, mix(state.wanted, wanted, 0.5), share(shared.operator.REACTION));
  const pan = scale(subtract(noticed.slice(0, 3), state.held), share(shared.operator.PAN));
  const center = add(pan, state.held);

  // The eye stays put while the subject comes or goes, and then makes up the difference.
  const left = state.held[3] + dot(pan, forward);
  const excess = left / noticed[3] - 1;
  const haste = 1 + Math.min(excess / shared.operator.DEPTH_LEASH, 1) ** 2;
  const lag = excess > 0 ? shared.operator.CLOSE_IN / haste : shared.operator.BACK_AWAY;
  const distance = Math.max(left + share(lag) * (noticed[3] - left), noticed[3] / 2);

  const offset = subtract(center, state.stand);
  const aside = add(offset, forward, -dot(offset, forward));
  const strain = length(aside) / (shared.operator.SIDE_LEASH * distance);
  const stand = add(center, aside, share(shared.operator.DOLLY / (1 + strain ** 4)) - 1);
  return { time, wanted, noticed, held: [...center, distance], stand };
}
