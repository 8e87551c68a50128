// The lesson's current step, with its buttons and its control, and the table of results.

import { controlFor } from "flock3d/interface/controls.js";
import { byId, create, onClick, setText } from "flock3d/interface/dom.js";
import { RULES } from "flock3d/labels.js";

/** @import {Widget} from "flock3d/interface/controls.js" */
/** @import {Lesson} from "flock3d/lesson/lesson.js" */
/** @import {Results} from "flock3d/lesson/results.js" */
/** @import {Trials} from "flock3d/lesson/trials.js" */
/** @import {Session} from "flock3d/session.js" */

/** Returns the function that updates it. @param {Session} session @param {Lesson} lesson @param {Trials} trials */
export function buildLessonStrip(session, lesson, trials) {
  const { results } = trials;
  const back = onClick("back", () => lesson.enter(lesson.index - 1));
  const next = onClick("next", () => {
    lesson.enter(lesson.index + 1);
    if (!lesson.step && !results.isSaved) {
      session.emit("notice", {
        text: "Your results are not saved yet.",
        actions: { "Save them": () => results.save() },
      });
    }
  });
  const resume = onClick("resume-lesson", () => lesson.enter(lesson.steps.length - 1));
  const trial = onClick("trial", () => {
    if (trials.isUnderWay) trials.skip();
    else trials.run();
    byId("plots").scrollIntoView({ block: "nearest" });
  });
  const table = onClick("show-results", () => showResults(results));
  onClick("save-results", () => results.save());
  addEventListener("beforeunload", (event) => results.isSaved || event.preventDefault());
  /** @type {Widget[]} */
  let widgets = [];
  let shownIndex = -1;

  const showStep = () => {
    const { step, index, steps } = lesson;
    byId("lesson").hidden = !step;
    resume.hidden = Boolean(step) || !steps.length;
    setText(byId("lesson-text"), step?.text ?? "");
    setText(byId("lesson-number"), `${index + 1}/${steps.length}`);
    setText(next, index === steps.length - 1 ? "Finish" : "Next");
    back.setAttribute("aria-disabled", `${index === 0}`);
    trial.hidden = !step?.trial;
    table.hidden = !steps.slice(0, index + 1).some((each) => each.trial);
    widgets = widgetsFor(session, step?.control ?? "");
    highlight(step?.control ?? "");
    byId("lesson-control").replaceChildren(...widgets.map((widget) => widget.element));
    byId("below").scrollTop = 0;
  };

  return () => {
    if (lesson.index !== shownIndex) showStep();
    shownIndex = lesson.index;
    for (const widget of widgets) widget.update();
    const span = lesson.step?.trial;
    if (span) setText(trial, trials.isUnderWay ? `Skip to ${span[1]} s` : "Run a trial");
    trial.classList.toggle("primary", !trials.means);
    next.classList.toggle("primary", !span || trials.means !== null);
  };
}

/** The step's control is repeated beside its text, since the panel may be out of sight. @param {Session} session @param {string} control */
function widgetsFor(session, control) {
  if (control === "rules" || control === "presets")
    return RULES.map((rule) => controlFor(session, `${rule}.enabled`, rule));
  const setting = session.flight?.settings[control];
  return setting ? [controlFor(session, control, setting.label)] : [];
}

/** @param {string} control */
function highlight(control) {
  const names = control === "rules" ? RULES.map((rule) => `${rule}.enabled`) : [control];
  for (const element of document.querySelectorAll("[data-control]")) {
    const own = element.getAttribute("data-control")?.split(" ") ?? [];
    element.classList.toggle(
      "highlighted",
      own.some((name) => names.includes(name)),
    );
  }
}

/** @param {Results} results */
function showResults(results) {
  const rows = results
    .table()
    .map((row, index) => create("tr", {}, ...row.map((cell) => create(index ? "td" : "th", {}, cell))));
  byId("results-table").replaceChildren(...rows);
  byId("no-results").hidden = results.rows.length > 0;
  byId("save-results", HTMLButtonElement).disabled = !results.rows.length;
  byId("results", HTMLDialogElement).showModal();
}
