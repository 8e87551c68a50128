// What a button and its key both do.

import { byId } from "flock3d/interface/dom.js";
import { asSentence } from "flock3d/labels.js";
import { COMPARE } from "flock3d/session.js";

/** @import {Values} from "flock3d/content.js" */
/** @import {Session} from "flock3d/session.js" */

export const STOP_MODE = "perching.stop_mode";

/** A value that is refused gets a message. @param {Session} session @param {Values} changes */
export function change(session, changes, isDragging = false) {
  try {
    session.set(changes, isDragging);
  } catch (error) {
    session.emit("notice", { text: asSentence(/** @type {Error} */ (error).message) });
  }
}

/** @param {Session} session */
export function togglePause(session) {
  session.paused = !session.paused;
}

/** @param {Session} session @param {number} count */
export function step(session, count) {
  if (count > 0 || !session.flight) session.pausingOnFault(() => session.step(count));
}

/** @param {Session} session */
export function toggleLanding(session) {
  if (!session.flight) return;
  if (session.get(STOP_MODE)) return session.set({ [STOP_MODE]: false });
  const { perchCount } = session.content;
  if (!perchCount) return session.emit("notice", { text: "There is nowhere to land in this scene." });
  session.set({ [STOP_MODE]: true });
  const unseated = session.get("flock.count") - perchCount;
  const text = `There is no perch for ${unseated.toLocaleString("en")} of them, so those will fly on.`;
  if (unseated > 0) session.emit("notice", { text });
}

/** @param {Session} session */
export function togglePlots(session) {
  session.apply({ "measures.plots": !session.view["measures.plots"] });
}

/** @param {Session} session */
export function toggleComparison(session) {
  if (session.flight)
    session.set(session.view[COMPARE] ? { [COMPARE]: false } : { [COMPARE]: true, "measures.plots": true });
}

/** @param {Session} session @param {number | null} id */
export function select(session, id) {
  session.apply({ "look.selected": id ?? [] });
}

export function toggleHelp() {
  const help = byId("help", HTMLDialogElement);
  if (help.open) help.close();
  else help.showModal();
}
