// The keyboard's shortcuts. They are listed for the user in `page.html`.

import * as commands from "flock3d/interface/commands.js";
import { byId } from "flock3d/interface/dom.js";

/** @import {Stage} from "flock3d/stage.js" */
/** @import {Lesson} from "flock3d/lesson/lesson.js" */
/** @import {Session} from "flock3d/session.js" */

const ARROWS = ["arrowleft", "arrowright", "arrowup", "arrowdown"];
const HELD = [...ARROWS, "i", "o"];
const REPEATING = ["n", "enter"];
const CONTROLS_OWN = [...ARROWS, " ", "enter"]; // these work a control that has the focus
const ZOOM_RATE = 1.5; // e-folds a second
const TAP_SECONDS = 0.05; // that a press counts for at once, since it may end before the next frame

/**
 * Returns the function that moves the camera by the keys that are held, for so many seconds.
 * @param {Session} session @param {Stage} stage @param {Lesson} lesson
 */
export function followKeys(session, stage, lesson) {
  /** @type {Set<string>} */
  const held = new Set();
  let isShifted = false;
  const turnPage = (/** @type {string} */ id) => lesson.step && byId(id).click();
  /** @type {Map<string, () => void>} */
  const actions = new Map(
    Object.entries({
      p: () => commands.togglePause(session),
      " ": () => commands.togglePause(session),
      n: () => commands.step(session, isShifted ? -1 : 1),
      r: () => session.restart(),
      s: () => commands.toggleLanding(session),
      m: () => commands.togglePlots(session),
      b: () => commands.toggleComparison(session),
      f: () => stage.reset(),
      h: commands.toggleHelp,
      enter: () => selectNext(session),
      escape: () => (byId("notice").firstChild ? session.emit("notice", null) : commands.select(session, null)),
      ...(lesson.steps.length ? { pagedown: () => turnPage("next"), pageup: () => turnPage("back") } : {}),
      "ctrl+z": () => (isShifted ? session.redo() : session.undo()),
      "ctrl+y": () => session.redo(),
    }),
  );

  const moveCamera = (/** @type {number} */ seconds) => {
    const axis = (/** @type {string} */ plus, /** @type {string} */ minus) =>
      Number(held.has(plus)) - Number(held.has(minus));
    const [right, ahead, out] = [axis("arrowright", "arrowleft"), axis("arrowup", "arrowdown"), axis("o", "i")];
    if (right || ahead)
      stage.move((camera) => camera.fly(right, isShifted ? ahead : 0, isShifted ? 0 : ahead, seconds));
    if (out) stage.move((camera) => camera.zoom(Math.exp(ZOOM_RATE * out * seconds)));
  };

  addEventListener("keydown", (event) => {
    isShifted = event.shiftKey;
    const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
    if (!isShortcut(key, event) || !(actions.has(key) || HELD.includes(key))) return;
    event.preventDefault();
    if (event.repeat && !REPEATING.includes(key)) return;
    actions.get(key)?.();
    if (HELD.includes(key)) {
      held.add(key);
      moveCamera(TAP_SECONDS);
    }
  });
  addEventListener("keyup", (event) => {
    isShifted = event.shiftKey;
    held.delete(event.key.toLowerCase());
  });
  addEventListener("blur", () => held.clear());
  return moveCamera;
}

/** @param {string} key @param {KeyboardEvent} event */
function isShortcut(key, { target, altKey }) {
  if (altKey || !(target instanceof Element)) return false;
  const dialog = document.querySelector("dialog[open]");
  if (dialog) return key === "h" && dialog.id === "help";
  if (target.matches("input[type=number]")) return /^[a-z]$/.test(key);
  // A button has no use for the arrows, and keeps the focus after a click.
  return !(
    CONTROLS_OWN.includes(key) && target.matches(ARROWS.includes(key) ? "input, select" : "input, select, button")
  );
}

/** For those who use no pointer. @param {Session} session */
function selectNext(session) {
  const ids = session.player.frames()[0].species.flatMap((birds) => Array.from(birds.ids));
  commands.select(session, ids[(ids.indexOf(session.selected ?? -1) + 1) % ids.length] ?? null);
}
