// The address's #fragment, which keeps the lesson's step and the user's settings, as in #step=3&alignment.weight=0.5.

import { areEqual, COMPARE } from "flock3d/session.js";

/** @import {Lesson} from "flock3d/lesson/lesson.js" */
/** @import {Session} from "flock3d/session.js" */

const STEP = "step";
const MIN_INTERVAL = 400; // ms; Safari refuses more than 100 changes of address in 30 s

export class Fragment {
  #session;
  #lesson;
  #isWaiting = false;

  /** Applies the current one, and then follows the session. @param {Session} session @param {Lesson} lesson */
  constructor(session, lesson) {
    this.#session = session;
    this.#lesson = lesson;
    /** A notebook's frame has none. */
    this.hasAddress = location.protocol !== "about:" && location.protocol !== "data:";
    this.#read(true);
    addEventListener("hashchange", () => this.#read(false));
    session.on("settings", () => this.#write());
  }

  get link() {
    const session = this.#session;
    const { baseline, index } = this.#lesson;
    const parameters = new URLSearchParams(index ? { [STEP]: String(index + 1) } : {});
    for (const key of this.#keys) {
      const value = session.chosen[key] ?? session.view[key];
      if (!areEqual(value, baseline[key]))
        parameters.set(key, typeof value === "string" ? value : JSON.stringify(value));
    }
    const address = location.href.split("#")[0];
    return parameters.toString() ? `${address}#${parameters}` : address;
  }

  get #keys() {
    const { chosen, flight } = this.#session;
    return [...Object.keys(chosen), ...(flight ? [COMPARE] : []), "measures.plots"];
  }

  /** What it does not name goes back to the step's own value. @param {boolean} isFirst */
  #read(isFirst) {
    const session = this.#session;
    const lesson = this.#lesson;
    const parameters = new URLSearchParams(location.hash.slice(1));
    const index = Number(parameters.get(STEP) ?? 1) - 1;
    const hasStep = Number.isInteger(index) && index >= 0 && index <= lesson.steps.length;
    if (isFirst || (hasStep && index !== lesson.index)) lesson.enter(hasStep ? index : 0);
    if (isFirst && !parameters.toString()) return;

    session.emit("notice", null);
    const { baseline } = lesson;
    const refused = [...parameters.keys()].filter((key) => (key === STEP ? !hasStep : !this.#keys.includes(key)));
    for (const key of this.#keys) {
      const text = parameters.get(key);
      try {
        const value = text === null ? baseline[key] : typeof baseline[key] === "string" ? text : JSON.parse(text);
        if (typeof value !== typeof baseline[key]) throw new TypeError(key);
        session.apply({ [key]: value });
      } catch {
        if (text !== null) refused.push(key);
      }
    }
    session.restart();
    if (refused.length)
      session.emit("notice", { text: `This page cannot use the link's ${refused.join(", ").slice(0, 200)}.` });
  }

  #write() {
    if (this.#isWaiting || !this.hasAddress || this.link === location.href) return;
    history.replaceState(null, "", this.link);
    this.#isWaiting = true;
    setTimeout(() => {
      this.#isWaiting = false;
      this.#write();
    }, MIN_INTERVAL);
  }
}
