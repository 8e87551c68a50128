// Starting the page, and `window.flock3d`.

import { Stage } from "flock3d/stage.js";
import { Fragment } from "flock3d/fragment.js";
import { buildCard } from "flock3d/interface/card.js";
import { byId } from "flock3d/interface/dom.js";
import { followKeys } from "flock3d/interface/keys.js";
import { buildLessonStrip } from "flock3d/interface/lesson_strip.js";
import { buildOverlays, showNotices } from "flock3d/interface/overlays.js";
import { buildPanel } from "flock3d/interface/panel.js";
import { buildPlots } from "flock3d/interface/plots.js";
import { followPointers } from "flock3d/interface/pointer.js";
import { buildTransport } from "flock3d/interface/transport.js";
import { Lesson } from "flock3d/lesson/lesson.js";
import { Results } from "flock3d/lesson/results.js";
import { Trials } from "flock3d/lesson/trials.js";
import { runLoop } from "flock3d/loop.js";
import { MeasureLog } from "flock3d/measuring/log.js";
import { unpack } from "flock3d/payload.js";
import { Picture } from "flock3d/picture/picture.js";
import { Flight } from "flock3d/playing/flight.js";
import { Recording } from "flock3d/playing/recording.js";
import { Session } from "flock3d/session.js";
import { Simulation } from "flock3d/simulation.js";

/** @import {Content} from "flock3d/content.js" */

// A module whose one function returns a v128 of zeros: the header, and then its types, functions and code.
const SIMD_PROBE = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 17, 11,
]);

/** @type {Session | null} */
let running = null;
let excuse = "the page is not ready: await flock3d.ready";

/** @param {Content} content */
async function playerOf(content) {
  if (!content.live) return new Recording(content.recording);
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) throw new Error("this browser has no WebAssembly SIMD");
  return new Flight(await Simulation.create(content.live), content.compare);
}

async function start() {
  /** @type {Content} */
  const content = await unpack(byId("payload").textContent ?? "");
  byId("payload").remove();
  const canvas = byId("picture", HTMLCanvasElement);
  const session = new Session(content, await playerOf(content));
  const stage = new Stage(session, await Picture.create(canvas, content.picture));
  const log = new MeasureLog(session);
  const lesson = new Lesson(session, log);
  const trials = new Trials(session, lesson, log, new Results(content));
  showNotices(session);
  const fragment = new Fragment(session, lesson);
  const parts = [
    buildPanel(session, lesson, fragment),
    buildTransport(session, stage),
    buildLessonStrip(session, lesson, trials),
    buildPlots(session, log, lesson, trials),
    buildCard(session),
    buildOverlays(session),
  ];
  let isStale = false;
  const update = () => {
    isStale = false;
    for (const part of parts) part();
  };
  const moveCamera = followKeys(session, stage, lesson);
  followPointers(canvas, session, stage);
  // Drawing may be slow or out of sight, so the controls do not wait for it.
  session.on("change", () => {
    if (!isStale) queueMicrotask(() => isStale && update());
    isStale = true;
  });

  byId("still").hidden = true;
  byId("viewer").hidden = false;
  update();
  const draw = (/** @type {number} */ seconds) => {
    if (!session.paused) session.advance(seconds);
    moveCamera(seconds);
    update();
    stage.draw(seconds);
  };
  runLoop(session, canvas, () => stage.isMoving, draw);
  running = session;
}

/** @param {Error} error */
function showStill(error) {
  excuse = `This is only a picture, since ${error.message}. Try a recent version of Chrome, Edge, Firefox or Safari.`;
  byId("excuse").textContent = excuse;
  byId("still").hidden = false;
  byId("viewer").hidden = true;
}

function current() {
  if (!running) throw new Error(excuse);
  return running;
}

const flock3d = {
  /** Resolves once the page runs, or has said why it cannot. */
  ready: start().catch(showStill),
  live: document.body.dataset.kind === "live",
  pause: () => void (current().paused = true),
  play: () => void (current().paused = false),
  reset: () => current().restart(),
  step(count = 1) {
    if (!Number.isInteger(count) || count < 0) throw new Error(`step takes a whole number from 0, not ${count}`);
    current().step(count);
  },
  /** @param {string} key @param {unknown} value */
  set: (key, value) => current().set({ [key]: value }),
  positions: () => current().player.frames()[0].species[0].positions.slice(),
};
Object.assign(window, { flock3d });
