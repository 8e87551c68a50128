// The birds of one species, as in `graphics/birds.py`: their records, sorted by level of detail (LOD), and their draws.

import { rowWidth } from "flock3d/picture/device.js";
import { trait, wingspanOf } from "flock3d/picture/moment.js";
import { shared } from "flock3d/picture/shared.js";
import { smoothstep } from "flock3d/picture/vectors.js";

/** @import {Birds} from "flock3d/frame.js" */
/** @import {Creature, Draw, Tier, Uniforms} from "flock3d/picture/content.js" */
/** @import {Device, Rows} from "flock3d/picture/device.js" */
/** @import {Group} from "flock3d/picture/moment.js" */
/** @import {Shot} from "flock3d/picture/renderer.js" */

// The birds are already between their steps, so the shader's `lag` stays 0, and the old step's attributes are left out.
const COLUMNS = { in_position_span: 4, in_move_phase: 4, in_heading_trait: 4, in_up_gait: 4, in_paint: 4 };
const WIDTH = rowWidth(COLUMNS);
const [GLIDE, LAND] = [1, 3]; // gaits

export class BirdPass {
  #device;
  #name;
  #creature;
  #records = new Float32Array();
  /** By LOD, with the sprites last. @type {Rows[]} */
  #levels = [];
  /** @type {Uniforms} */
  #uniforms = {};

  /**
   * @param {Device} device
   * @param {string} name
   * @param {Creature} creature
   */
  constructor(device, name, creature) {
    this.#device = device;
    this.#name = name;
    this.#creature = creature;
  }

  /**
   * @param {Shot} shot
   * @param {Group} group
   * @param {(row: number) => number[]} paint
   */
  prepare(shot, group, paint) {
    const { moment, camera } = shot;
    const magnification = moment.magnification(group.species, camera);
    const spans = new Float32Array(group.birds.ids.length).map((_, row) =>
      wingspanOf(group.birds.ids[row], group.species),
    );
    if (group.species.hasLeader) spans[0] *= shared.appearance.LEADER_SCALE;
    const { lods, counts } = chooseLods(shot, group.birds, spans, this.#creature, magnification);
    const firsts = counts.map((_, lod) => counts.slice(0, lod).reduce((total, count) => total + count, 0));

    if (this.#records.length !== WIDTH * spans.length) this.#records = new Float32Array(WIDTH * spans.length);
    const next = [...firsts];
    for (let row = 0; row < spans.length; row++) {
      const span = moment.hidden.has(group.birds.ids[row]) ? 0 : spans[row];
      writeRecord(this.#records, WIDTH * next[lods[row]]++, group.birds, row, span, paint(row));
    }
    const rows = this.#device.upload(`birds ${this.#name}`, this.#records, COLUMNS);
    this.#levels = counts.map((count, lod) => ({ ...rows, first: firsts[lod], count }));
    const clips = this.#creature.clips.flatMap(([first, count, perBeat, rate]) => [
      first,
      count,
      perBeat,
      (rate * moment.time) % 1,
    ]);
    this.#uniforms = { magnification, clips, period: moment.period };
  }

  /** @param {Tier} tier */
  drawMeshes(tier) {
    for (const [lod, meshes] of this.#creature.levels.entries()) {
      for (const { shaded } of meshes) this.#draw(shaded[tier], lod);
    }
  }

  /** @param {boolean} isCoarse all birds but the nearest then cast the shadow of the coarsest mesh */
  drawShadows(isCoarse) {
    const { levels } = this.#creature;
    for (const lod of levels.keys()) {
      for (const { shadow } of levels[isCoarse && lod ? levels.length - 1 : lod]) this.#draw(shadow, lod);
    }
  }

  /** The shade under perched birds, and the birds that are too small for a mesh. */
  drawTranslucent() {
    this.#draw(this.#creature.contactShadows, 0);
    this.#draw(this.#creature.sprites, this.#levels.length - 1);
  }

  /** @param {Draw} draw @param {number} lod */
  #draw(draw, lod) {
    this.#device.draw(draw, { uniforms: this.#uniforms, rows: this.#levels[lod] });
  }
}

/**
 * As in `graphics/instancing/lod.py`. The metric is 1 / (a bird's length in pixels).
 * @param {Shot} shot
 * @param {Birds} birds
 * @param {Float32Array} spans m
 * @param {Creature} creature
 * @param {number} magnification
 */
function chooseLods({ camera, size, quality }, { ids, positions }, spans, { triangles, longestSide }, magnification) {
  const [x, y, z] = camera.eye;
  const metricScale = (2 * camera.tanHalfFov) / size[1] / (magnification * longestSide);
  const metrics = spans.map((span, row) => {
    const squared =
      (positions[3 * row] - x) ** 2 + (positions[3 * row + 1] - y) ** 2 + (positions[3 * row + 2] - z) ** 2;
    return (Math.sqrt(squared) / span) * metricScale * (0.85 + 0.3 * trait(ids[row], 1));
  });
  const spriteLimit = 1 / shared.lod.MESH_MIN_PIXELS;
  const lods = new Uint8Array(ids.length);
  const counts = [];
  let assigned = 0;
  for (const [lod, cost] of triangles.entries()) {
    const isLast = lod === triangles.length - 1;
    let limit = isLast ? spriteLimit : Math.min(quality.lod_bias / shared.lod.LOD_MIN_PIXELS[lod], spriteLimit);
    const capacity = assigned + Math.max(Math.floor(quality.triangle_budget / triangles.length / cost), 1);
    const wanting = metrics.filter((metric) => metric < limit);
    if (wanting.length > capacity) limit = wanting.sort()[capacity]; // the farthest overflow into the next
    let count = 0;
    for (let row = 0; row < lods.length; row++) {
      if (lods[row] < lod) continue;
      if (metrics[row] < limit) count++;
      else lods[row]++;
    }
    counts.push(count);
    assigned += count;
  }
  return { lods, counts: [...counts, ids.length - assigned] };
}

/**
 * In the units of `graphics/instancing/record.py`.
 * @type {(records: Float32Array, at: number, birds: Birds, row: number, span: number, paint: number[]) => void}
 */
function writeRecord(records, at, birds, row, span, paint) {
  const unit = shared.record.SNORM16_MAX;
  for (let axis = 0; axis < 3; axis++) {
    records[at + axis] = birds.positions[3 * row + axis];
    records[at + 8 + axis] = unit * birds.headings[3 * row + axis];
    records[at + 12 + axis] = unit * birds.ups[3 * row + axis];
    records[at + 16 + axis] = 255 * Math.sqrt(Math.min(paint[axis] / shared.record.MAX_PAINT, 1));
  }
  records[at + 3] = span;
  records[at + 7] = birds.wingPhases[row];
  records[at + 11] = unit * trait(birds.ids[row], shared.creature.CLIP_TRAIT);
  records[at + 15] = (unit * gaitOf(birds, row)) / shared.record.SCALAR_RANGE;
  records[at + 19] = 255 * paint[3];
}

/** As `gaits`, in `scene/creatures/creature.py`. @type {(birds: Birds, row: number) => number} */
function gaitOf({ efforts, headings, settling }, row) {
  const flapping = smoothstep(0.2, 0.8, efforts[row]);
  const diving = smoothstep(-0.3, -0.8, headings[3 * row + 1]);
  const flying = GLIDE + flapping - (1 - flapping) * diving;
  return flying + Math.min(settling[row], 1) * (LAND - flying) + Math.max(settling[row] - 1, 0);
}
