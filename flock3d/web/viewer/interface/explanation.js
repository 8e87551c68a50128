// Why a bird turns, in one sentence, as `app/overlays/explanation.py` has it. The tests hold the two to the same words.

import { cross, dot, length, scale, sum } from "flock3d/picture/vectors.js";

/** @import {Steering} from "flock3d/frame.js" */

const MIN_SHARE = 0.01; // of the steering budget; a bird that uses less goes straight on
const MOSTLY = 0.5; // of all that pushes that way
const AT_A_PERCH = ["", "Coming in to land on its perch.", "Sitting on its perch."]; // by state
// Along the bird's left, its back and its heading, and then against each.
const MANOEUVRES = ["Turning left", "Steering up", "Speeding up", "Turning right", "Steering down", "Slowing down"];

/** @param {number} state @param {number[]} heading @param {Steering} steering @param {boolean} isVicsek */
export function explain(state, heading, { budget, contributions }, isVicsek) {
  if (AT_A_PERCH[state]) return AT_A_PERCH[state];
  if (isVicsek) return "Going the way that its neighbours go on average, give or take some noise.";
  const level = Math.hypot(heading[0], heading[2]);
  const left = level ? [heading[2] / level, 0, -heading[0] / level] : [1, 0, 0];
  const axes = [left, cross(heading, left), heading];
  const directions = [...axes, ...axes.map((axis) => scale(axis, -1))];
  const granted = contributions.map((each) => each.granted);
  const components = directions.map((direction) => dot(direction, sum(granted)));
  const largest = indexOfLargest(components);
  const reference = budget < Infinity ? budget : Math.max(0, ...granted.map(length)) || 1;
  if (components[largest] < MIN_SHARE * reference) return "Flying straight on.";
  const pushes = granted.map((each) => Math.max(dot(each, directions[largest]), 0));
  const cause = indexOfLargest(pushes);
  const extent = pushes[cause] >= MOSTLY * pushes.reduce((a, b) => a + b) ? "mostly" : "partly";
  return `${MANOEUVRES[largest]}, ${extent} ${contributions[cause].purpose}.`;
}

/** @param {number[]} numbers */
function indexOfLargest(numbers) {
  return numbers.indexOf(Math.max(...numbers));
}
