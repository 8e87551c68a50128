// A lesson's timed trials, as in `app/lessons/`. At a step with one, any run that reaches its end is recorded.

import { describeChanges, describeValue, formatMean, RULES, rulesOn } from "flock3d/labels.js";
import { roundHalfEven } from "flock3d/measuring/log.js";
import { mean } from "flock3d/measuring/measures.js";
import { areEqual } from "flock3d/session.js";

/** @import {Lesson} from "flock3d/lesson/lesson.js" */
/** @import {Results} from "flock3d/lesson/results.js" */
/** @import {MeasureLog, Sample} from "flock3d/measuring/log.js" */
/** @import {Session} from "flock3d/session.js" */
/** @import {Simulation} from "flock3d/simulation.js" */

const LISTED_APART = ["seed", ...RULES.map((rule) => `${rule}.enabled`)];
const THRESHOLDS = ["species", "linking_distance", "collision_distance"];

export class Trials {
  #session;
  #lesson;
  #log;
  /** @type {Map<number, Sample>} by step */
  #samples = new Map();
  #isFair = true;
  /** @type {{step: number, means: Record<string, number>[]} | null} */
  #recorded = null;

  /** @param {Session} session @param {Lesson} lesson @param {MeasureLog} log @param {Results} results */
  constructor(session, lesson, log, results) {
    this.#session = session;
    this.#lesson = lesson;
    this.#log = log;
    this.results = results;
    session.on("step", () => this.#observe());
    session.on("interference", () => (this.#isFair = false));
    session.on("restart", () => {
      this.#samples.clear();
      this.#isFair = true;
      this.#recorded = null;
      if (this.#span?.[0] === 0) this.#observe();
    });
  }

  get isUnderWay() {
    const { player, paused } = this.#session;
    return (player.steps > 0 || !paused) && player.steps < (this.#span?.[1] ?? 0);
  }

  /** For each side, while the run stands at the end of a recorded trial. */
  get means() {
    return this.#recorded?.step === this.#session.player.steps ? this.#recorded.means : null;
  }

  run() {
    this.#session.emit("notice", null);
    this.#session.restart();
    this.#session.paused = false;
  }

  skip() {
    this.#session.paused = false;
    this.#session.isHurrying = true;
  }

  /** The first and the last step. */
  get #span() {
    return this.#lesson.step?.trial?.map((time) => roundHalfEven(time / this.#session.player.dt));
  }

  #observe() {
    const { steps } = this.#session.player;
    const { stride } = this.#log;
    const [first, last] = this.#span ?? [0, -1];
    if (steps > last) return;
    const sample = (steps - first) % stride === 0 ? this.#log.sample() : null;
    if (sample && steps >= first) this.#samples.set(steps, sample);
    if (steps < last) return;

    this.#session.paused = true;
    const due = Array.from({ length: Math.floor((last - first) / stride) + 1 }, (_, index) => first + index * stride);
    const samples = due.flatMap((step) => this.#samples.get(step) ?? []);
    const names = this.#lesson.step?.measures ?? [];
    const isWhole =
      samples.length === due.length && samples.every(({ sides }) => names.every((name) => name in sides[0]));
    if (this.#isFair && isWhole) return this.#record(samples, names);
    const text = "Something was changed during this trial, so it is not a fair test, and is not recorded.";
    this.#session.emit("notice", { text, actions: { "Run it again": () => this.run() } });
  }

  /** @param {Sample[]} samples @param {string[]} names */
  #record(samples, names) {
    const { flight, player, content } = this.#session;
    const span = this.#lesson.step?.trial?.join(" to ") ?? "";
    const sims = flight?.sims ?? [];
    const means = sims.map((_, side) =>
      Object.fromEntries(names.map((name) => [name, mean(samples.map((sample) => sample.sides[side][name]))])),
    );
    this.#recorded = { step: player.steps, means };
    const lines = sims.map((sim, side) => {
      const cells = Object.fromEntries(names.map((name) => [name, formatMean(means[side][name])]));
      const conditions = [rulesOn(sim).join(", ") || "none", this.#otherChanges(sim), String(sim.get("seed")), span];
      this.results.add({ conditions, cells });
      const values = names.map((name) => `${content.quantities[name].label} ${cells[name] || "none"}`);
      return (sims.length > 1 ? ["Left: ", "Right: "][side] : "") + values.join(", ");
    });
    this.#session.emit("notice", { text: [`Recorded: the averages from ${span} s`, ...lines].join("\n") });
  }

  /** All that differs from the lesson's file and has an effect. @param {Simulation} sim */
  #otherChanges(sim) {
    const { content, view } = this.#session;
    const keys = Object.keys(content.controls).filter((key) => {
      const switchKey = key.replace(/[^.]+$/, "enabled");
      const isInactive = key !== switchKey && switchKey in sim.settings && !sim.get(switchKey);
      return !LISTED_APART.includes(key) && !isInactive && !areEqual(sim.get(key), content.live.values[key]);
    });
    const thresholds = THRESHOLDS.filter((name) => view[`measures.${name}`] !== content.view[`measures.${name}`]).map(
      (name) => `measures ${name.replace("_", " ")} ${describeValue(view[`measures.${name}`])}`,
    );
    return [...describeChanges(sim, keys), ...thresholds].join("; ");
  }
}
