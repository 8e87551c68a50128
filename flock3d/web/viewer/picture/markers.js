// A pointer to each predator that is small or out of the picture, as in `app/overlays/markers.py`.

import { individual } from "flock3d/picture/moment.js";
import { add, normalize } from "flock3d/picture/vectors.js";

/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {Lines} from "flock3d/picture/lines.js" */
/** @import {Moment} from "flock3d/picture/moment.js" */
/** @import {TextLayout} from "flock3d/picture/text_layout.js" */

const MAX_PREDATORS = 20; // of a species; more are not hard to find
const MAX_NAMED = 3;
const OBVIOUS_SPAN = 5; // ems; a predator that is larger on screen needs no pointer
const EDGE_MARGIN = 0.5; // ems
const POINTER_LENGTH = 0.6; // ems
const POINTER_COLOR = [1, 0.42, 0.17];
const TAG_COLOR = [0.2, 0.21, 0.25];

/** @param {Lines} lines @param {Moment} moment @param {Camera} camera @param {TextLayout} layout */
export function addMarkers(lines, moment, camera, layout) {
  const { size, em } = layout;
  for (const group of moment.groups) {
    const count = group.birds.ids.length;
    if (!group.species.hunts || count > MAX_PREDATORS) continue;
    for (let row = 0; row < count; row++) {
      const { id, position, wingspan } = individual(group, row);
      if (moment.hidden.has(id)) continue;
      const [x, y, depth] = camera.toPixels(position, size);
      const offset = [x - size[0] / 2, y - size[1] / 2, 0];
      const overshoot = Math.max(...size.map((side, axis) => Math.abs(offset[axis]) / (side / 2 - EDGE_MARGIN * em)));
      const isOutside = depth <= 0 || overshoot > 1;
      const span = (wingspan * moment.magnification(group.species, camera) * size[1]) / (2 * camera.tanHalfFov * depth);
      if (!isOutside && span > OBVIOUS_SPAN * em) continue;

      // It points outward at an edge, and else from above; at the top of the picture, from below.
      const direction = isOutside ? normalize(offset) : [0, y > 4 * em ? 1 : -1, 0];
      const tip = isOutside
        ? add([size[0] / 2, size[1] / 2], offset, 1 / (overshoot || 1))
        : add([x, y], direction, -0.4 * (span + em));
      const base = add(tip, direction, -POINTER_LENGTH * em);
      for (const side of [-1, 1]) {
        const barb = add(base, [direction[1], -direction[0]], 0.6 * side * POINTER_LENGTH * em);
        lines.segment(camera.fromPixels(barb, size), camera.fromPixels(tip, size), POINTER_COLOR, 2.5);
      }
      // A selected bird's arrows have labels of their own.
      if (count <= MAX_NAMED && !moment.steering) {
        layout.addLabel(group.species.kind, TAG_COLOR, base, [-direction[0], -direction[1]]);
      }
    }
  }
}
