// A flock of letters, as in `graphics/passes/letters.py`.

import { vectorAt } from "flock3d/picture/vectors.js";

/** @import {Device} from "flock3d/picture/device.js" */
/** @import {Moment} from "flock3d/picture/moment.js" */

/**
 * @param {Device} device
 * @param {Moment} moment
 * @param {(row: number) => number[]} paint
 */
export function drawLetters(device, { content, groups, hidden }, paint) {
  if (!content.letters) return;
  const { draw, cells, size } = content.letters;
  const { ids, positions, headings, ups } = groups[0].birds;
  const rows = Array.from(ids).flatMap((id, row) => {
    if (hidden.has(id)) return [];
    const up = content.world.flat ? [0, 1, 0] : vectorAt(ups, row);
    // Recorded tracks may hold only some of the letters. Their ids then give their places in the text.
    const cell = cells[ids.length === cells.length ? row : id % cells.length];
    return [...vectorAt(positions, row), size, ...vectorAt(headings, row), ...up, ...paint(row), cell];
  });
  const columns = { in_position: 3, in_size: 1, in_heading: 3, in_up: 3, in_paint: 4, in_cell: 1 };
  device.draw(draw, { rows: device.upload("letters", Float32Array.from(rows), columns) });
}
