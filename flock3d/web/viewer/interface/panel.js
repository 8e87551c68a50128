// The panel: the scene's description, its settings, and the buttons below them.

import { STOP_MODE, toggleComparison, toggleHelp, togglePlots } from "flock3d/interface/commands.js";
import { controlFor } from "flock3d/interface/controls.js";
import { byId, colored, create, onClick } from "flock3d/interface/dom.js";
import { capitalized, reworded, RULES, significant } from "flock3d/labels.js";
import { COMPARE } from "flock3d/session.js";

/** @import {Fragment} from "flock3d/fragment.js" */
/** @import {Widget} from "flock3d/interface/controls.js" */
/** @import {Lesson} from "flock3d/lesson/lesson.js" */
/** @import {Session} from "flock3d/session.js" */

/** @type {Record<string, string>} */
const SUBTITLES = { cohesion: "stay together", alignment: "fly the same way", separation: "don't bump" };
const FIRST = ["flock.count", "predators.count", "seed"];
const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4]; // times the scene's own

/** Returns the function that updates it. @param {Session} session @param {Lesson} lesson @param {Fragment} fragment */
export function buildPanel(session, lesson, fragment) {
  byId("description").textContent = session.content.description;
  byId("summary").textContent = session.content.summary;
  const widgets = session.flight ? settingWidgets(session) : [];
  byId("settings").append(...widgets.map((widget) => widget.element));
  const updateSpeed = buildSpeedMenu(session);
  const plots = onClick("toggle-plots", () => togglePlots(session));
  const compare = onClick("toggle-compare", () => toggleComparison(session));
  onClick("restore", () => lesson.restore());
  onClick("show-help", toggleHelp);
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
  buildSharing(fragment);
  return () => {
    for (const widget of widgets) widget.update();
    updateSpeed();
    plots.setAttribute("aria-pressed", session.view["measures.plots"]);
    compare.setAttribute("aria-pressed", session.view[COMPARE]);
  };
}

/** The counts and the seed, and then a group for each table. @param {Session} session @returns {Widget[]} */
function settingWidgets(session) {
  const { controls, words } = session.content;
  const keys = Object.keys(controls).filter((key) => key !== STOP_MODE && !FIRST.includes(key));
  const tableOf = (/** @type {string} */ key) => key.replace(/\.?[^.]+$/, "");
  const first = FIRST.filter((key) => key in controls).map((key) =>
    controlFor(session, key, reworded(controls[key].label, words)),
  );
  const groups = [...new Set(keys.map(tableOf))].map((table) =>
    group(
      session,
      table,
      keys.filter((key) => tableOf(key) === table),
    ),
  );
  return [...first, ...groups];
}

/** @param {Session} session @param {string} table @param {string[]} keys @returns {Widget} */
function group(session, table, keys) {
  const { controls, words } = session.content;
  const switchKey = `${table}.enabled`;
  const { group: title, color } = controls[keys[0]];
  const heading = [
    ...(color ? [colored(color, "swatch")] : []),
    capitalized(title),
    create("span", { className: "subtitle" }, reworded(SUBTITLES[table] ?? "", words)),
  ];
  const toggle = keys.includes(switchKey) ? controlFor(session, switchKey, ...heading) : null;
  const widgets = keys.filter((key) => key !== switchKey).map((key) => controlFor(session, key, labelOf(session, key)));
  const element = create(
    "div",
    {},
    create("h2", {}, ...(toggle ? [toggle.element] : heading)),
    ...widgets.map((each) => each.element),
  );
  if (RULES.includes(table)) element.dataset.control = "presets";
  const update = () => {
    toggle?.update();
    element.classList.toggle("off", toggle !== null && !session.get(switchKey));
    for (const widget of widgets) widget.update();
  };
  return { element, update };
}

/** @param {Session} session @param {string} key */
function labelOf({ content, flight }, key) {
  return [content.controls[key].label, flight?.settings[key].unit].filter(Boolean).join(", ");
}

/** @param {Session} session */
function buildSpeedMenu(session) {
  const menu = byId("speed", HTMLSelectElement);
  let shown = NaN;
  menu.addEventListener("change", () => session.apply({ "playback.speed": Number(menu.value) }));
  return () => {
    if (shown === session.view["playback.speed"]) return;
    shown = session.view["playback.speed"];
    const speeds = new Set([...SPEEDS.map((factor) => factor * session.content.view["playback.speed"]), shown]);
    const option = (/** @type {number} */ speed) =>
      create("option", { value: `${speed}` }, `${significant(speed, 3)}×`);
    menu.replaceChildren(...[...speeds].sort((a, b) => a - b).map(option));
    menu.value = `${shown}`;
  };
}

/** @param {Fragment} fragment */
function buildSharing(fragment) {
  const link = byId("link", HTMLInputElement);
  const copy = onClick("copy-link", async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Copy it by hand"; // as over plain HTTP, or in a frame that may not
    }
  });
  onClick("show-link", () => {
    link.value = fragment.link;
    copy.textContent = "Copy";
    byId("sharing", HTMLDialogElement).showModal();
  }).hidden = !fragment.hasAddress;
}
