// The row of buttons below the picture, with the clock and a recording's timeline.

import { step, STOP_MODE, toggleLanding, togglePause } from "flock3d/interface/commands.js";
import { byId, onClick, setText } from "flock3d/interface/dom.js";
import { Recording } from "flock3d/playing/recording.js";

/** @import {Stage} from "flock3d/stage.js" */
/** @import {Session} from "flock3d/session.js" */

/** Returns the function that updates it. @param {Session} session @param {Stage} stage */
export function buildTransport(session, stage) {
  const { player, content } = session;
  const pause = onClick("pause", () => togglePause(session));
  const land = onClick("land", () => toggleLanding(session));
  const undo = onClick("undo", () => session.undo());
  onClick("step", () => step(session, 1));
  onClick("restart", () => session.restart());
  onClick("frame", () => stage.reset());
  const timeline = byId("timeline", HTMLInputElement);
  if (player instanceof Recording) timeline.max = `${player.lastStep}`;
  timeline.addEventListener("input", () => step(session, timeline.valueAsNumber - player.steps));

  return () => {
    const time = `${player.time.toFixed(session.paused ? 2 : 1)} ${content.units.time}`;
    setText(byId("clock"), time);
    setText(pause.children[1], session.paused ? "Play" : "Pause");
    pause.classList.toggle("primary", session.paused);
    if (session.flight) {
      land.setAttribute("aria-pressed", session.get(STOP_MODE));
      undo.setAttribute("aria-disabled", `${!session.history.done.length}`); // which, unlike `disabled`, keeps the focus
    } else {
      timeline.value = `${player.steps}`;
      timeline.setAttribute("aria-valuetext", time);
    }
  };
}
