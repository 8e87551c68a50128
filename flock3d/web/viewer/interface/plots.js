// The measures against time, as SVG.

import { byId, create, setText } from "flock3d/interface/dom.js";
import { formatMean, significant } from "flock3d/labels.js";

/** @import {Quantity} from "flock3d/content.js" */
/** @import {Lesson} from "flock3d/lesson/lesson.js" */
/** @import {Trials} from "flock3d/lesson/trials.js" */
/** @import {MeasureLog, Sample} from "flock3d/measuring/log.js" */
/** @import {Session} from "flock3d/session.js" */
/**
 * @typedef {object} Curves
 * @property {Sample[]} samples
 * @property {Sample[]} previous
 * @property {number[] | null} span s, that a trial averages over
 * @property {number[]} times s, at the two ends of the axis
 */

const MIN_SECONDS = 10;
const SIDES = [0, 1];

/** Returns the function that updates them. @param {Session} session @param {MeasureLog} log @param {Lesson} lesson @param {Trials} trials */
export function buildPlots(session, log, lesson, trials) {
  const { content, player } = session;
  const holder = byId("plots");
  /** @type {Plot[]} */
  let plots = [];
  /** @type {unknown[]} */
  let drawn = [];
  let times = [0, MIN_SECONDS];

  return () => {
    const { plotted, samples, previous } = log;
    holder.hidden = !plotted.length;
    if (plotted.join() !== plots.map((plot) => plot.name).join()) {
      plots = plotted.map((name) => new Plot(name, content.quantities[name], content.units.time));
      holder.replaceChildren(...plots.map((plot) => plot.element));
    }
    const span = lesson.step?.trial ?? null;
    const inputs = [plots, samples, previous, span];
    if (inputs.some((each, index) => each !== drawn[index])) {
      drawn = inputs;
      const end = samples.at(-1)?.time ?? 0;
      times = session.flight
        ? [0, span && end <= span[1] ? span[1] : roundedUp(Math.max(end, MIN_SECONDS))]
        : [samples[0].time, end];
      for (const plot of plots) plot.draw({ samples, previous, span, times });
    }
    const current = trials.means ?? samples.findLast((sample) => sample.time <= player.time + 1e-6)?.sides ?? [];
    for (const plot of plots) plot.showNow(player.time, times, current, trials.means !== null);
  };
}

class Plot {
  #curves = SIDES.map((side) => svgElement("path", `side-${side}`));
  #previous = SIDES.map((side) => svgElement("path", `side-${side} previous`));
  #span = svgElement("path", "span");
  #now = svgElement("path", "now");
  #values = SIDES.map((side) => create("b", { className: `side-${side}` }));
  #top = create("span");
  #end = create("span");
  #title = create("span");

  /** @param {string} name @param {Quantity} quantity @param {string} timeUnit */
  constructor(name, quantity, timeUnit) {
    this.name = name;
    this.quantity = quantity;
    this.timeUnit = timeUnit;
    const svg = svgElement("svg", "");
    svg.setAttribute("viewBox", "0 -0.03 1 1.06");
    svg.setAttribute("preserveAspectRatio", "none");
    svg.append(this.#span, ...this.#previous, ...this.#curves, this.#now);
    const axes = create("div", { className: "axes", ariaHidden: "true" }, svg, this.#top, this.#end);
    this.element = create(
      "figure",
      { title: quantity.help },
      create("figcaption", {}, this.#title, ...this.#values),
      axes,
    );
  }

  /** @param {Curves} curves */
  draw({ samples, previous, span, times }) {
    const values = [...samples, ...previous]
      .flatMap(({ sides }) => sides.map((side) => side[this.name]))
      .filter(Number.isFinite);
    const top = this.quantity.isFraction ? 1 : roundedUp(Math.max(0, ...values) || 1);
    const bottom = -roundedUp(-Math.min(0, ...values));
    const pathOf = (/** @type {Sample[]} */ run, /** @type {number} */ side) => {
      let command = "M"; // the pen is lifted where the measure is undefined
      const moves = run.map(({ time, sides }) => {
        const y = (top - sides[side]?.[this.name]) / (top - bottom);
        const move = Number.isFinite(y) ? `${command}${across(time, times)} ${y.toFixed(3)}` : "";
        command = move ? "L" : "M";
        return move;
      });
      return moves.join("");
    };
    for (const side of SIDES) {
      this.#curves[side].setAttribute("d", pathOf(samples, side));
      this.#previous[side].setAttribute("d", pathOf(previous, side));
    }
    this.#span.setAttribute(
      "d",
      span ? `M${across(span[0], times)} -1H${across(span[1], times)}V2H${across(span[0], times)}z` : "",
    );
    setText(this.#top, `up to ${significant(top, 3)}` + (bottom ? `, from ${significant(bottom, 3)}` : ""));
    setText(this.#end, `${significant(times[1], 4)} ${this.timeUnit}`);
  }

  /** @param {number} time @param {number[]} times @param {Record<string, number>[]} sides @param {boolean} areMeans */
  showNow(time, times, sides, areMeans) {
    this.#now.setAttribute("d", `M${across(time, times)} -1V2`);
    setText(this.#title, (areMeans ? "mean " : "") + this.quantity.label);
    for (const side of SIDES) {
      const value = sides[side]?.[this.name] ?? NaN;
      setText(this.#values[side], Number.isInteger(value) && !areMeans ? `${value}` : formatMean(value));
    }
  }
}

/** From 0 to 1. @param {number} time @param {number[]} times */
function across(time, [start, end]) {
  return ((time - start) / (end - start || 1)).toFixed(4);
}

/** To 1, 2 or 5 times a power of ten. @param {number} number */
function roundedUp(number) {
  const power = 10 ** Math.floor(Math.log10(number));
  return [1, 2, 5, 10].map((factor) => factor * power).find((each) => each >= number) ?? number;
}

/** @param {"svg" | "path"} tag @param {string} className */
function svgElement(tag, className) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.setAttribute("class", className);
  return element;
}
