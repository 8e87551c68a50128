// The control for one setting of the flight.

import { change } from "flock3d/interface/commands.js";
import { create, setText } from "flock3d/interface/dom.js";
import { describeValue, reworded } from "flock3d/labels.js";
import { areEqual } from "flock3d/session.js";

/** @import {Session} from "flock3d/session.js" */
/** @import {Setting} from "flock3d/simulation.js" */
/** @typedef {{element: HTMLElement, update: () => void}} Widget */
/** @typedef {{session: Session, key: string, setting: Setting, choices: () => any[]}} Bound */
/** @typedef {{inputs: HTMLElement[], update: () => void}} Inputs */

const SLIDER_STEPS = 40; // at least; their size is a power of ten

/** @param {Session} session @param {string} key @param {(Node | string)[]} label @returns {Widget} */
export function controlFor(session, key, ...label) {
  const sim = session.flight?.sims[0];
  if (!sim) throw new Error("a recording has no settings");
  const setting = sim.settings[key];
  const make = key === "flock.count" ? sizeSlider : MAKERS[setting.kind];
  const { inputs, update } = make({ session, key, setting, choices: () => sim.choices(key) });
  const element =
    setting.kind === "switch"
      ? create("label", { className: "switch" }, ...inputs, ...label)
      : create("div", { className: "control" }, create("span", {}, ...label), ...inputs);
  element.title = reworded(setting.help, session.content.words);
  element.dataset.control = key;
  return { element, update };
}

/** @param {Bound} bound @returns {Inputs} */
function checkbox({ session, key, setting }) {
  const input = named(create("input", { type: "checkbox" }), setting.label);
  input.addEventListener("change", () => change(session, { [key]: input.checked }));
  return { inputs: [input], update: () => (input.checked = session.get(key)) };
}

/** With a field, in which any allowed value can be typed. @param {Bound} bound @returns {Inputs} */
function slider({ session, key, setting }) {
  const [low, high] = setting.slider ?? setting.within ?? [0, 1];
  const step = Math.max(10 ** Math.floor(Math.log10((high - low) / SLIDER_STEPS)), setting.kind === "whole" ? 1 : 0);
  const min = Number((Math.ceil(low / step) * step).toPrecision(12));
  const input = named(
    create("input", { type: "range", min: `${min}`, max: `${high}`, step: `${step}` }),
    setting.label,
  );
  input.addEventListener("input", () => change(session, { [key]: input.valueAsNumber }, true));
  input.addEventListener("change", () => session.history.endDrag());
  const field = numberField(`${setting.label} value`, (value) => change(session, { [key]: value }));
  const update = () => {
    input.value = session.get(key);
    field.show(session.get(key));
  };
  return { inputs: [input, field.input], update };
}

/** @param {Bound} bound @returns {Inputs} */
function vectorFields({ session, key, setting }) {
  const fields = ["x", "y", "z"].map((name, axis) =>
    numberField(`${setting.label} ${name}`, (value) => change(session, { [key]: session.get(key).with(axis, value) })),
  );
  return {
    inputs: [create("div", { className: "row" }, ...fields.map((field) => field.input))],
    update: () => fields.forEach((field, axis) => field.show(session.get(key)[axis])),
  };
}

/** @param {Bound} bound @returns {Inputs} */
function menu({ session, key, setting, choices }) {
  const select = named(create("select"), setting.label);
  /** @type {any[]} */
  let shown = [];
  select.addEventListener("change", () => change(session, { [key]: shown[select.selectedIndex] }));
  const update = () => {
    if (!areEqual(shown, choices())) {
      shown = choices();
      select.replaceChildren(...shown.map((choice) => create("option", {}, describeValue(choice))));
    }
    const index = shown.findIndex((choice) => areEqual(choice, session.get(key)));
    if (select.selectedIndex !== index) select.selectedIndex = index;
  };
  return { inputs: [select], update };
}

/** It has a notch for each size that the page has a start for. @param {Bound} bound @returns {Inputs} */
function sizeSlider({ session, key, choices }) {
  const sizes = choices().sort((a, b) => a - b);
  const input = named(create("input", { type: "range", min: "0", max: `${sizes.length - 1}` }), "flock size");
  const output = create("output");
  input.addEventListener("input", () => {
    const size = sizes[input.valueAsNumber];
    const [own, seeds] = [session.get("seed"), session.flight?.sims[0].choices("seed", size) ?? []];
    const seed = seeds.includes(own) ? own : seeds[0];
    change(session, { [key]: size, seed }, true);
    const text = `This page has no seed ${own} for ${size} birds, so the seed is now ${seed}.`;
    if (seed !== own) session.emit("notice", { text });
  });
  input.addEventListener("change", () => session.history.endDrag());
  const update = () => {
    const size = session.get(key);
    input.value = `${sizes.indexOf(size)}`;
    input.setAttribute("aria-valuetext", size);
    setText(output, size.toLocaleString("en"));
  };
  return { inputs: [input, output], update };
}

/** It is rewritten only when the value changes, so that typing is not disturbed. @param {string} name @param {(value: number) => void} commit */
function numberField(name, commit) {
  const input = named(create("input", { type: "number", step: "any" }), name);
  let shown = NaN;
  input.addEventListener("change", () => {
    if (input.value) commit(input.valueAsNumber);
    input.value = `${shown}`;
  });
  const show = (/** @type {number} */ value) => {
    if (value !== shown) input.value = `${value}`;
    shown = value;
  };
  return { input, show };
}

/** @template {HTMLElement} Input @param {Input} input @param {string} name for screen readers */
function named(input, name) {
  input.setAttribute("aria-label", name);
  return input;
}

const MAKERS = { switch: checkbox, number: slider, whole: slider, vector: vectorFields, choice: menu };
