// Settings and numbers in words, as `scene/labels.py` has them.

/** @import {Simulation} from "flock3d/simulation.js" */

export const RULES = ["cohesion", "alignment", "separation"];

/** @param {Simulation} sim */
export const rulesOn = (sim) => RULES.filter((rule) => sim.get(`${rule}.enabled`));

/** @param {Simulation} sim */
export function describeRules(sim) {
  const rules = rulesOn(sim);
  return ["no rules", `${rules[0]} alone`, rules.join(" and "), "all three rules"][rules.length];
}

/** Such as "alignment off" or "cohesion radius 6 m". @param {Simulation} sim @param {string[]} keys */
export function describeChanges(sim, keys) {
  return keys.map((key) =>
    `${sim.settings[key].label} ${describeValue(sim.get(key))} ${sim.settings[key].unit}`.trim(),
  );
}

/** @param {unknown} value @returns {string} */
export function describeValue(value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (Array.isArray(value)) return value.map(describeValue).join(", ") || "none";
  return typeof value === "number" && !Number.isInteger(value) ? significant(value, 4) : String(value);
}

/** @param {number} number @param {number} digits */
export const significant = (number, digits) => String(Number(number.toPrecision(digits)));

/** Empty if it is undefined. @param {number} mean */
export function formatMean(mean) {
  return Number.isNaN(mean) ? "" : mean.toFixed(mean < 10 ? 2 : mean < 100 ? 1 : 0);
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} clause */
export const asSentence = (clause) => capitalized(clause.endsWith(".") ? clause : `${clause}.`);

/** One of our texts about birds, for creatures that may be fish or letters. @param {string} text @param {Record<string, string>} words */
export function reworded(text, words) {
  const ours = Object.keys(words).join("|");
  if (!ours) return text;
  return text.replace(new RegExp(`\\b(${ours})\\b`, "gi"), (found) => {
    const theirs = words[found.toLowerCase()];
    return found === found.toLowerCase() ? theirs : capitalized(theirs);
  });
}
