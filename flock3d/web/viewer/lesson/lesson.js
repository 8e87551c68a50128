// Going through a lesson's steps, as `enter_lesson_step` in `app/editing/session.py` does.

import { History } from "flock3d/playing/history.js";
import { areEqual, COMPARE } from "flock3d/session.js";

/** @import {LessonStep, Values} from "flock3d/content.js" */
/** @import {MeasureLog} from "flock3d/measuring/log.js" */
/** @import {Session} from "flock3d/session.js" */

export class Lesson {
  /** Of the current step; the number of steps once the lesson is finished. */
  index = 0;
  #session;
  #log;

  /** @param {Session} session @param {MeasureLog} log */
  constructor(session, log) {
    this.#session = session;
    this.#log = log;
    this.steps = session.content.lesson;
  }

  /** @returns {LessonStep | undefined} */
  get step() {
    return this.steps[this.index];
  }

  /** The settings as the scene and the current step have them, before the user's changes. @returns {Values} */
  get baseline() {
    const { view, live } = this.#session.content;
    return { ...view, ...live?.values, ...this.step?.settings };
  }

  /** @param {number} index */
  enter(index) {
    if (!(index >= 0 && index <= this.steps.length)) return;
    const session = this.#session;
    const hadTrial = Boolean(this.step?.trial);
    this.index = index;
    const { step } = this;
    this.#log.asked = step?.measures ?? [];
    session.emit("notice", null);
    // The user moves the camera without the session knowing, so its keys are always set.
    const isNew = (/** @type {[string, any]} */ [key, value]) =>
      key.startsWith("camera.") || !areEqual(value, session.get(key));
    const changes = Object.fromEntries(Object.entries(step?.settings ?? {}).filter(isNew));
    session.apply(changes);
    if (!step) return;
    if (step.setsPause || "playback.paused" in changes) session.paused = session.view["playback.paused"];
    if (step.restart) {
      session.paused ||= step.trial !== null; // or the flock would give away what pupils are to predict
      session.restart();
    }
    // Undo must not take back part of a step. One that only has a text may ask to undo something.
    if (Object.keys(changes).some((key) => key === COMPARE || key in session.chosen)) session.history = new History();
    if (step.trial && !hadTrial) this.#log.previous = []; // the last run's curves could give the answer away
  }

  /** Put every setting back as the current step has it, and restart. */
  restore() {
    const session = this.#session;
    const { baseline } = this;
    session.emit("notice", null);
    session.set(Object.fromEntries([...Object.keys(session.chosen), COMPARE].map((key) => [key, baseline[key]])));
    session.paused ||= Boolean(this.step?.trial);
    session.restart();
  }
}
