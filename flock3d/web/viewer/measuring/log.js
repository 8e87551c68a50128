// The measures over time, for the plots and the trials.

import { measure } from "flock3d/measuring/measures.js";

/** @import {Session} from "flock3d/session.js" */
/** @typedef {{time: number, sides: Record<string, number>[]}} Sample */

const SAMPLE_SECONDS = 0.25;
const MAX_SAMPLES = 1200; // more are thinned by half
const MIN_PREVIOUS_SAMPLES = 10; // a shorter run, as between two presses of R, does not replace the previous one
const MAX_TIME_SHARE = 0.15; // of real time that plotting may spend on measuring a large flock
const HIDDEN_TIME_SHARE = 0.03;

export class MeasureLog {
  /** @type {Sample[]} replaced when it changes */
  samples = [];
  /** @type {Sample[]} of the run before the last restart */
  previous = [];
  /** @type {string[]} those that the lesson's step names */
  asked = [];
  #session;
  #idleUntil = 0; // ms
  #minInterval = 0; // s, between the samples that are kept

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    /** The steps between two samples. */
    this.stride = Math.max(roundHalfEven(SAMPLE_SECONDS / session.player.dt), 1);
    if (session.content.recording) this.samples = recordedSamples(session.content.recording.curves);
    if (!session.flight) return;
    session.on("step", () => this.#observe());
    session.on("restart", () => {
      if (this.samples.length >= MIN_PREVIOUS_SAMPLES) this.previous = this.samples;
      this.samples = [];
      this.#minInterval = 0;
    });
  }

  /** The measures that are plotted. */
  get plotted() {
    return this.#session.view["measures.plots"] ? this.#sampled : [];
  }

  /** They are sampled while the plots are hidden too, so that those open with a history. @returns {string[]} */
  get #sampled() {
    const { view, content } = this.#session;
    if (Object.hasOwn(content.quantities, view["measures.plotted"])) return [view["measures.plotted"]];
    return this.asked.length
      ? this.asked
      : Object.keys(content.quantities).filter((name) => content.quantities[name].isListed);
  }

  /** Measure the current step, unless that is done. @returns {Sample} */
  sample() {
    const { player, view, content } = this.#session;
    const latest = this.samples.at(-1);
    if (latest?.time === player.time) return latest;
    const names = [...new Set([...this.#sampled, ...this.asked])];
    const sample = {
      time: player.time,
      sides: player.frames().map((frame) => measure(frame, names, view, content.period)),
    };
    if (!latest || sample.time - latest.time >= this.#minInterval) this.samples = [...this.samples, sample];
    if (this.samples.length > MAX_SAMPLES) {
      this.samples = this.samples.filter((_, index) => index % 2 === 0);
      this.#minInterval = sample.time / this.samples.length;
    }
    return sample;
  }

  #observe() {
    const { player, paused } = this.#session;
    const began = performance.now();
    const isShown = this.plotted.length > 0;
    if (player.steps % this.stride || (began < this.#idleUntil && !(paused && isShown))) return;
    this.sample();
    this.#idleUntil = began + (performance.now() - began) / (isShown ? MAX_TIME_SHARE : HIDDEN_TIME_SHARE);
  }
}

/** As Python's `round`, so that a trial samples the same steps. @param {number} number */
export function roundHalfEven(number) {
  return number % 1 === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);
}

/** @param {{times: Float64Array, sides: Record<string, Float64Array>[]}} curves @returns {Sample[]} */
function recordedSamples({ times, sides }) {
  const at = (/** @type {number} */ index) =>
    sides.map((side) => Object.fromEntries(Object.entries(side).map(([name, curve]) => [name, curve[index]])));
  return Array.from(times, (time, index) => ({ time, sides: at(index) }));
}
