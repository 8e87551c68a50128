// A flock in flight. The step is the desktop's own, compiled; this only chooses its plan and writes its arguments.

import { inspect } from "flock3d/inspection.js";
import { Machine } from "flock3d/machine.js";
import { Tables } from "flock3d/tables.js";

/** @import {Frame, Steering} from "flock3d/frame.js" */

/**
 * @typedef {object} Setting
 * @property {string} label
 * @property {string} help
 * @property {string} unit
 * @property {"switch" | "number" | "whole" | "vector" | "choice"} kind
 * @property {[number, number] | null} within
 * @property {[number, number] | null} slider
 * @property {any[] | null} choices
 * @property {boolean} restarts
 */
/** @typedef {Record<string, any>} Values */

const SIZE = "flock.count";
const SEED = "seed";
const PREDATORS = "predators.count";
const NOBODY = { count: 0, columns: {} };

/** The next step cannot be taken. The run stays at its last whole step. */
export class StepError extends Error {}

export class Simulation {
  #content;
  #tables;
  /** @type {Values} */ #values;
  /** @type {Values} */ #resetValues; // with the live changes, but not the events'
  /** @type {any} */ #plan;
  #nextEvent = 0;
  #hasSpawned = false; // since the start; only the first birds to arrive are carried ready-made
  steps = 0;

  /** @param {Machine} machine */
  constructor(machine) {
    this.#content = machine.content;
    this.#tables = new Tables(machine);
    this.#values = this.#resetValues = this.#content.values;
    /** @type {number} */
    this.dt = this.#content.dt;
    /** @type {Record<string, Setting>} */
    this.settings = Object.assign(Object.create(null), this.#content.settings);
    for (const key of [SIZE, SEED]) this.settings[key] = { ...this.settings[key], choices: this.choices(key) };
  }

  /** @param {any} content of `live/content.py` */
  static async create(content) {
    const sim = new Simulation(Machine.create(content, await WebAssembly.compile(content.module)));
    sim.reset();
    return sim;
  }

  /** An independent branch of this run, which steps to the same bits. */
  clone() {
    const copy = new Simulation(this.#tables.machine.clone());
    copy.#values = this.#values;
    copy.#resetValues = this.#resetValues;
    copy.#plan = this.#plan;
    copy.#nextEvent = this.#nextEvent;
    copy.#hasSpawned = this.#hasSpawned;
    copy.steps = this.steps;
    return copy;
  }

  /** @returns {Frame} */
  frame() {
    return { time: this.steps * this.dt, species: this.#tables.birds() };
  }

  /**
   * @param {number} id
   * @returns {Steering | null}
   */
  inspect(id) {
    return inspect(this.#tables, this.#plan, this.steps, id);
  }

  step(count = 1) {
    const tables = this.#tables;
    for (let taken = 0; taken < count; taken++) {
      const undo = tables.checkpoint();
      tables.setClock(tables.fields.STRIKE_COUNT, 0);
      if (!tables.machine.run(this.#plan, this.steps)) {
        undo();
        throw new StepError("A rule fails for some bird with these settings. The desktop program says why.");
      }
      this.steps++;
      this.#fireEvents();
    }
  }

  /** Go back to time 0. Changes made with `set` are kept; the scene's events are undone, and will fire again. */
  reset() {
    this.#values = this.#resetValues;
    this.steps = this.#nextEvent = 0;
    const start = this.#start();
    const arrivals = start.arrivals[this.#values[PREDATORS]];
    this.#hasSpawned = Boolean(arrivals);
    this.#tables.populate(arrivals ? [...start.species.slice(0, -1), arrivals] : start.species, 0);
    this.#tables.setClock(this.#tables.fields.SEED, start.formulaSeed);
    this.#follow();
    this.#fireEvents();
  }

  /** @param {string} key */
  get(key) {
    this.#setting(key);
    return this.#values[key];
  }

  /**
   * The values that a choice allows. The seeds are those of a flock size, by default the current one.
   * @param {string} key
   * @returns {any[]}
   */
  choices(key, size = this.#values[SIZE]) {
    /** @type {{size: number, seed: number}[]} */
    const starts = this.#content.starts;
    if (key === SIZE) return [...new Set(starts.map((each) => each.size))];
    if (key === SEED) return starts.filter((each) => each.size === size).map((each) => each.seed);
    return this.#setting(key).choices ?? [];
  }

  /**
   * A refused change alters nothing. Another size or seed restarts the run.
   * @param {Values} changes
   */
  set(changes) {
    const size = changes[SIZE] ?? this.#values[SIZE];
    for (const [key, value] of Object.entries(changes)) this.#check(key, value, size);
    this.#check(SEED, changes[SEED] ?? this.#values[SEED], size);
    const accepted = structuredClone(changes);
    const before = this.#values;
    this.#values = { ...before, ...accepted };
    this.#resetValues = { ...this.#resetValues, ...accepted };
    const differs = (/** @type {string} */ key) => this.#values[key] !== before[key];
    if (differs(SIZE) || differs(SEED) || (differs(PREDATORS) && !this.#replacePredators())) this.reset();
    else this.#follow();
  }

  /** Returns whether that can be done as the desktop does it. */
  #replacePredators() {
    const arrivals = this.#start().arrivals[this.#values[PREDATORS]];
    if (this.#content.historyLength || (arrivals && this.#hasSpawned)) return false;
    this.#hasSpawned = true;
    this.#tables.populate([...this.#tables.everything().slice(0, -1), arrivals ?? NOBODY], this.steps);
    return true;
  }

  #start() {
    const values = this.#values;
    return this.#content.starts.find((/** @type {any} */ each) => each.size === values[SIZE] && each.seed === values[SEED]);
  }

  #fireEvents() {
    const { events } = this.#content;
    while (events[this.#nextEvent]?.step <= this.steps) {
      this.#values = { ...this.#values, ...events[this.#nextEvent++].set };
      this.#follow();
    }
  }

  /** Choose the plan for the current values, and write those into its arguments. */
  #follow() {
    const content = this.#content;
    let combination = 0;
    for (const { key, values, isGain } of content.axes) {
      const value = this.#values[key];
      combination = combination * values.length + (isGain ? Number(value !== 0) : indexOf(values, value));
    }
    this.#plan = content.plans[content.planOfCombination[combination]];
    const { ints, floats } = this.#tables.machine;
    /** @type {Values} */
    const numbers = { ...this.#values, seed: this.#start().formulaSeed };
    for (const [key, component, address, isFloat] of this.#plan.sites) {
      (isFloat ? floats : ints)[address / 4] = [numbers[key]].flat()[component];
    }
  }

  /** @param {string} key */
  #setting(key) {
    const setting = this.settings[key];
    if (!setting) throw new Error(`this page has no setting '${key}'; it has ${Object.keys(this.settings).join(", ")}`);
    return setting;
  }

  /**
   * @param {string} key
   * @param {unknown} value
   * @param {number} size
   */
  #check(key, value, size) {
    const { kind, within } = this.#setting(key);
    const [low, high] = within ?? [0, 0];
    const isNumber = (/** @type {unknown} */ each) => typeof each === "number" && each >= low && each <= high;
    const choices = this.choices(key, size);
    const [isAllowed, allowed] = {
      switch: [typeof value === "boolean", "true or false"],
      number: [isNumber(value), `a number from ${low} to ${high}`],
      whole: [isNumber(value) && Number.isInteger(value), `a whole number from ${low} to ${high}`],
      vector: [Array.isArray(value) && value.length === 3 && value.every(isNumber), `three numbers from ${low} to ${high}`],
      choice: [indexOf(choices, value) >= 0, `one of ${choices.map((each) => JSON.stringify(each)).join(", ")}`],
    }[kind];
    if (!isAllowed) throw new Error(`${key} = ${JSON.stringify(value)} is not allowed${key === SEED ? ` with ${size} birds` : ""}: use ${allowed}`);
  }
}

/**
 * By value, since a choice may be a list.
 * @param {unknown[]} values
 * @param {unknown} wanted
 */
function indexOf(values, wanted) {
  return values.map((each) => JSON.stringify(each)).indexOf(JSON.stringify(wanted));
}
