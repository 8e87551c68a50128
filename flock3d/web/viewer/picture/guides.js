// The guides that move, as in `graphics/overlays/`: rings round goals and leaders, and a grid where birds near a wall.

import { faded } from "flock3d/picture/lines.js";
import { shared } from "flock3d/picture/shared.js";
import { clamp, length, subtract, vectorAt } from "flock3d/picture/vectors.js";

/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {Lines} from "flock3d/picture/lines.js" */
/** @import {Moment} from "flock3d/picture/moment.js" */

/**
 * @param {Lines} lines
 * @param {Moment} moment
 * @param {Camera} camera
 */
export function addGuides(lines, moment, camera) {
  const { overlays, world } = moment.content;
  const color = overlays.guideColors.goal;
  if (world.boundary === "walls" && !world.flat) addWallPatches(lines, moment);
  for (const { birds, species } of moment.groups) {
    if (species.hasLeader && birds.ids.length)
      lines.ring(vectorAt(birds.positions, 0), 1.3 * species.size, camera, color, 1.5);
  }
  for (const goal of overlays.goals) {
    const radius = 0.016 * camera.tanHalfFov * length(subtract(goal, camera.eye)); // constant on screen
    lines.ring(goal, radius, camera, color, 1.5);
    lines.ring(goal, radius / 8, camera, color, 2);
  }
}

/** @param {Lines} lines @param {Moment} moment */
function addWallPatches(lines, moment) {
  const { size } = moment.content.world;
  const color = moment.content.overlays.guideColors.wall;
  const low = [-size[0] / 2, 0, -size[2] / 2];
  const counts = size.map((side) => Math.max(Math.round((shared.box.GRID_CELLS * side) / Math.max(...size)), 1));
  const birds = moment
    .sample("positions")
    .map((point) => point.map((each, axis) => ((each - low[axis]) * counts[axis]) / size[axis]));
  for (const [axis, end] of shared.box.WALLS) {
    const [first, second] = [0, 1, 2].filter((other) => other !== axis);
    /** @type {(u: number, v: number) => number[]} */
    const onWall = (u, v) => {
      const cells = { [axis]: end * counts[axis], [first]: u, [second]: v };
      return low.map((start, each) => start + (clamp(cells[each], 0, counts[each]) * size[each]) / counts[each]);
    };
    const radius = shared.box.PATCH_RADIUS;
    const columns = counts[first] + 1;
    const glows = new Float32Array(columns * (counts[second] + 1));
    for (const bird of birds) {
      const closeness = 1 - Math.abs(bird[axis] - end * counts[axis]) / shared.box.REACH;
      if (closeness <= 0) continue;
      const [x, y] = [bird[first], bird[second]];
      for (let v = Math.max(Math.ceil(y - radius), 0); v <= Math.min(y + radius, counts[second]); v++) {
        for (let u = Math.max(Math.ceil(x - radius), 0); u <= Math.min(x + radius, counts[first]); u++) {
          const glow = closeness * (1 - ((u - x) ** 2 + (v - y) ** 2) / radius ** 2);
          glows[v * columns + u] = Math.max(glows[v * columns + u], glow);
        }
      }
    }
    // A cross at each node, whose arms meet those of the next.
    glows.forEach((glow, node) => {
      if (!glow) return;
      const [u, v] = [node % columns, Math.floor(node / columns)];
      lines.segment(onWall(u - 0.5, v), onWall(u + 0.5, v), faded(color, color[3] * glow), 1);
      lines.segment(onWall(u, v - 0.5), onWall(u, v + 0.5), faded(color, color[3] * glow), 1);
    });
  }
}
