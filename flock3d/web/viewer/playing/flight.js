// A live flock, with a second beside it in a comparison, and the frames between which the picture blends.

import { describeChanges, describeRules, RULES } from "flock3d/labels.js";

/** @import {Values} from "flock3d/content.js" */
/** @import {Frame, Steering} from "flock3d/frame.js" */
/** @import {Simulation} from "flock3d/simulation.js" */

export class Flight {
  /** How far the picture is from the step before to the current one. */
  share = 1;
  #differences;
  /** @type {Frame[] | null} */
  #frames = null;
  /** @type {Frame[]} */
  #before = [];
  /** @type {{id: number, sides: (Steering | null)[]} | null} */
  #inspected = null;

  /** @param {Simulation} sim @param {Values} differences of the second flock */
  constructor(sim, differences) {
    this.sims = [sim];
    this.settings = sim.settings;
    this.dt = sim.dt;
    this.#differences = differences;
  }

  get steps() {
    return this.sims[0].steps;
  }

  get time() {
    return this.steps * this.dt;
  }

  /** One for each side. */
  frames() {
    this.#frames ??= this.sims.map((sim) => sim.frame());
    return this.#frames;
  }

  /** @param {number | null} selected an id */
  sides(selected) {
    if (selected !== null && this.#inspected?.id !== selected) {
      this.#inspected = { id: selected, sides: this.sims.map((sim) => sim.inspect(selected)) };
    }
    return this.frames().map((after, side) => ({
      before: this.share < 1 ? (this.#before[side] ?? after) : after,
      after,
      share: this.share,
      steering: selected === null ? null : (this.#inspected?.sides[side] ?? null),
    }));
  }

  /** As `side_names` in `scene/labels.py`. */
  captions() {
    const keys = Object.keys(this.#differences);
    const areRulesOff =
      keys.length === RULES.length && RULES.every((rule) => this.#differences[`${rule}.enabled`] === false);
    if (areRulesOff) return this.sims.map(describeRules);
    return keys.length ? this.sims.map((sim) => describeChanges(sim, keys).join(", ")) : ["the original", "the same"];
  }

  /** @param {number} id */
  nameOf(id) {
    return String(id);
  }

  /** The second flock keeps its differences. A refused change alters nothing. @param {Values} changes */
  set(changes) {
    const [first, second] = this.sims;
    first.set(changes);
    second?.set(Object.fromEntries(Object.entries(changes).filter(([key]) => !(key in this.#differences))));
    this.#forget();
  }

  /** A second flock starts as a copy of the first. @param {boolean} isOn */
  compare(isOn) {
    const [first, second] = this.sims;
    this.sims = isOn ? [first, second ?? first.clone()] : [first];
    if (!second) this.sims[1]?.set(this.#differences);
    this.#forget();
  }

  reset() {
    for (const sim of this.sims) sim.reset();
    this.#forget();
  }

  step() {
    this.#forget();
    const [first, second] = this.sims;
    // After a fault in the second flock it is a step behind, and catches up before the first goes on.
    second?.step(first.steps - second.steps);
    for (const sim of this.sims) sim.step();
  }

  /**
   * Take the steps that are due, for as long as `mayGoOn` says so after each.
   * @param {number} seconds @param {() => boolean} mayGoOn
   */
  advance(seconds, mayGoOn) {
    let share = this.share + seconds / this.dt;
    while (share > 1) {
      share -= 1;
      const before = share <= 1 ? this.frames() : [];
      this.step();
      this.#before = before;
      if (!mayGoOn() && share > 1) return;
    }
    this.share = share;
  }

  #forget() {
    this.#frames = null;
    this.#inspected = null;
    this.share = 1;
  }
}
