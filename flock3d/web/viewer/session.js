// The state of the page, and every way to change it. The controls only call this, and show what it holds.

import { Cues } from "flock3d/playing/cues.js";
import { Flight } from "flock3d/playing/flight.js";
import { History } from "flock3d/playing/history.js";
import { Pace } from "flock3d/playing/pace.js";
import { StepError } from "flock3d/simulation.js";

/** @import {Content, Values} from "flock3d/content.js" */
/** @import {Recording} from "flock3d/playing/recording.js" */
/** @typedef {{text: string, actions?: Record<string, () => void>}} Notice */
/**
 * @typedef {object} Events what a listener of each is given
 * @property {void} change anything has changed, so the page is drawn again
 * @property {void} settings the user or the lesson has changed some
 * @property {Values} view these view settings have changed
 * @property {void} interference the flight's settings have changed after its start
 * @property {void} restart
 * @property {void} step
 * @property {Notice | null} notice
 */

export const COMPARE = "compare.enabled";
const MAX_FRAME_SECONDS = 0.25; // the flight does not make up for more

/** @param {unknown} a @param {unknown} b */
export const areEqual = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Session {
  history = new History();
  pace = new Pace();
  /** Steps are taken as fast as they can be, until the next pause. */
  isHurrying = false;
  #paused;
  #cues;
  /** @type {Map<string, ((detail: any) => void)[]>} */
  #listeners = new Map();

  /** @param {Content} content @param {Flight | Recording} player */
  constructor(content, player) {
    this.content = content;
    this.player = player;
    this.flight = player instanceof Flight ? player : null;
    /** @type {Values} */
    this.view = { ...content.view };
    /** @type {Values} the flight's settings as a restart has them, before the scene's events */
    this.chosen = { ...content.live?.values };
    this.#paused = Boolean(this.view["playback.paused"]);
    this.#cues = new Cues(content);
    this.flight?.compare(this.view[COMPARE]);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name @param {(detail: Events[Name]) => void} listener
   */
  on(name, listener) {
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name @param {Events[Name]} [detail]
   */
  emit(name, detail) {
    for (const listener of this.#listeners.get(name) ?? []) listener(detail);
  }

  get paused() {
    return this.#paused;
  }

  set paused(paused) {
    this.#paused = paused;
    this.player.share = 1;
    this.isHurrying = false;
    this.pace = new Pace();
    this.emit("change");
  }

  /** @returns {number | null} an id */
  get selected() {
    const id = this.view["look.selected"];
    return typeof id === "number" ? id : null;
  }

  /** @param {string} key */
  get(key) {
    return Object.hasOwn(this.view, key) ? this.view[key] : this.flight?.sims[0].get(key);
  }

  /** A change by the user, which can be undone. Switching the comparison on restarts. @param {Values} changes */
  set(changes, isDragging = false) {
    const old = this.#undoable();
    this.apply(changes);
    if (changes[COMPARE] && !old[COMPARE]) this.restart();
    const after = Object.entries(this.#undoable()).filter(([key, value]) => !areEqual(value, old[key]));
    const before = after.map(([key]) => [key, old[key]]);
    this.history.add({ before: Object.fromEntries(before), after: Object.fromEntries(after) }, isDragging);
  }

  /** A refused change throws, and alters nothing. @param {Values} changes */
  apply(changes) {
    const entries = Object.entries(changes);
    const ofView = entries.filter(([key]) => Object.hasOwn(this.view, key));
    const ofFlight = entries.filter(([key]) => !Object.hasOwn(this.view, key));
    for (const [key, value] of ofView) this.#checkView(key, value);
    if (ofFlight.length) this.#changeFlight(Object.fromEntries(ofFlight));
    this.#changeView(Object.fromEntries(ofView));
    if (ofFlight.length && !this.player.steps) this.#restarted();
    this.emit("settings");
    this.emit("change");
  }

  undo() {
    this.apply(this.history.undo());
  }

  redo() {
    this.apply(this.history.redo());
  }

  restart() {
    this.player.reset();
    this.#restarted();
    this.emit("change");
  }

  /** Throws a `StepError` if a step cannot be taken. Only a recording can go back. @param {number} count */
  step(count) {
    this.paused = true;
    if (!(this.player instanceof Flight)) this.player.seek(this.player.steps + count);
    for (let taken = 0; this.flight && taken < count; taken++) {
      this.flight.step();
      this.#stepped();
    }
    this.followCues();
    this.emit("change");
  }

  /** Play on. Stepping gets about half of a frame's time, and drawing the rest. @param {number} seconds of real time */
  advance(seconds) {
    const { player } = this;
    const speed = this.view["playback.speed"];
    const milliseconds = this.isHurrying ? Math.max(2000 * seconds, 50) : Math.max(500 * seconds, 10);
    const deadline = performance.now() + Math.min(milliseconds, 1000 * MAX_FRAME_SECONDS);
    const position = () => (player.steps + player.share) * player.dt;
    const before = position();
    this.pausingOnFault(() =>
      player.advance(this.isHurrying ? Infinity : Math.min(seconds, MAX_FRAME_SECONDS) * speed, () => {
        this.#stepped();
        return !this.paused && performance.now() < deadline;
      }),
    );
    if (this.paused) player.share = 1;
    else if (this.flight && seconds && !this.isHurrying) this.pace.observe(seconds, (position() - before) / speed);
    this.followCues();
  }

  /** @param {() => void} stepping */
  pausingOnFault(stepping) {
    try {
      stepping();
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      this.paused = true;
      this.emit("notice", { text: `Paused. ${error.message}` });
    }
  }

  followCues() {
    const changes = this.#cues.changesAt(this.player.time);
    if (Object.keys(changes).length) this.#changeView(changes);
  }

  #stepped() {
    this.followCues();
    this.emit("step");
  }

  #restarted() {
    this.pace = new Pace();
    this.followCues();
    this.emit("restart");
  }

  /** @param {Values} changes */
  #changeFlight(changes) {
    if (!this.flight) throw new Error(`this page is a recording, so it cannot set '${Object.keys(changes)[0]}'`);
    const [sim] = this.flight.sims;
    const differs = Object.keys(changes).some((key) => !areEqual(changes[key], sim.get(key)));
    this.flight.set(changes);
    this.chosen = { ...this.chosen, ...structuredClone(changes) };
    if (differs && sim.steps) this.emit("interference");
  }

  /** @param {Values} changes */
  #changeView(changes) {
    const wasComparing = this.view[COMPARE];
    Object.assign(this.view, changes);
    if (this.view[COMPARE] !== wasComparing) {
      this.flight?.compare(this.view[COMPARE]);
      this.emit(this.player.steps ? "interference" : "restart");
    }
    this.emit("view", changes);
  }

  /** It must be like the value that the scene has, or the scene must leave it unset. @param {string} key @param {any} value */
  #checkView(key, value) {
    const usual = this.content.view[key];
    const numbers = [value].flat().filter((each) => typeof each === "number");
    const isAlike = Array.isArray(usual) || Array.isArray(value) || typeof value === typeof usual;
    const isInRange = key !== "playback.speed" || (numbers[0] === value && value > 0);
    if (key === COMPARE && !this.flight) throw new Error(`this page is a recording, so it cannot set '${key}'`);
    if (!(isAlike && isInRange && numbers.every(Number.isFinite))) throw new Error(`${key} = ${value} is not allowed`);
  }

  /** @returns {Values} */
  #undoable() {
    return { ...this.chosen, [COMPARE]: this.view[COMPARE] };
  }
}
