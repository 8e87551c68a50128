// Why one bird is about to turn: its tile goes through the step's own formulas, one at a time. As in `sim/inspection.py`.

/** @import {Steering} from "flock3d/frame.js" */
/** @import {Tables} from "flock3d/tables.js" */

/**
 * It does not affect the step.
 * @param {Tables} tables
 * @param {any} plan
 * @param {number} step
 * @param {number} id
 * @returns {Steering | null}
 */
export function inspect(tables, plan, step, id) {
  const { machine, addresses, fields, layout } = tables;
  const { ints } = machine;
  const rank = ints.subarray(addresses.ids / 4, addresses.ids / 4 + tables.clock(fields.BIRD_COUNT)).indexOf(id);
  if (rank < 0) return null;
  const row = ints[addresses.places / 4 + rank];
  const { name } = layout.species[ints[tables.column("species") + row]];
  const species = plan.species.find((/** @type {any} */ each) => each.name === name);
  const undo = tables.checkpoint();
  machine.run({ stages: plan.stages, stageCount: species.prologue + 1 }, step);
  const steering = probe(tables, species, row);
  undo();
  return { id, ...steering };
}

/**
 * @param {Tables} tables in a step that has run as far as the species' prologue
 * @param {any} species
 * @param {number} row
 */
function probe(tables, species, row) {
  const { machine, addresses, fields, layout } = tables;
  const { ints, floats } = machine;
  const cpu = machine.content.layout.cpu;
  const [old, next] = [tables.clock(fields.HISTORY), tables.clock(fields.NEW)];
  const lane = row % cpu.TILE;
  const tile = row - lane;
  for (let first = tile; first < tables.tableWords; first += layout.capacity) {
    ints.copyWithin(next / 4 + first, old / 4 + first, old / 4 + first + cpu.TILE);
  }
  forgetSearches(tables);

  const scratch = addresses.scratch / 4;
  const state = ints[tables.column("state", old) + row];
  const ids = tables.column("id", old);
  const axes = [0, 1, 2];
  /** @type {Omit<Steering, "id">} */
  const steering = { budget: species.budget ?? Infinity, contributions: [], radii: {}, neighbors: {} };
  let total = [0, 0, 0];
  species.formulas.forEach((/** @type {any} */ formula, /** @type {number} */ index) => {
    const call = (/** @type {number} */ field) => machine.word(species.calls, index * cpu.CALL_SIZE + field);
    ints[scratch + cpu.ACTIVE + lane] = 0; // a formula that masks out the whole tile returns without writing this
    machine.call(call(cpu.CALL_FORMULA), species.arguments + call(cpu.CALL_ARGUMENTS), old, next, tile, row + 1, addresses.scratch);
    if (!formula) return;
    const isActive = ints[scratch + cpu.ACTIVE + lane] !== 0;
    const before = total;
    total = axes.map((axis) => floats[tables.column("acceleration", next) + axis * layout.capacity + row]);
    const searches = isActive ? formula.lists.map((/** @type {number} */ list) => searchResult(tables, list, lane)) : [];
    if (formula.name && (formula.states >> state) & 1) {
      const count = searches[0]?.rows.length;
      steering.contributions.push({
        name: formula.name,
        color: formula.color,
        purpose: formula.purpose
          .replaceAll("{count}", count ? count.toLocaleString("en") : "its")
          .replaceAll("{neighbors}", count === 1 ? "neighbour" : "neighbours"),
        asked: axes.map((axis) => (isActive && formula.hasProbe ? floats[scratch + cpu.PROBE + axis * cpu.TILE + lane] : 0)),
        granted: axes.map((axis) => total[axis] - before[axis]),
      });
    }
    formula.senses.slice(0, searches.length).forEach((/** @type {string} */ sense, /** @type {number} */ order) => {
      const { radius, rows } = searches[order];
      steering.neighbors[sense] = [...Int32Array.from(rows, (/** @type {number} */ each) => ints[ids + each]).sort()];
      if (radius > 0 && radius < Infinity) steering.radii[sense] = radius;
    });
  });

  // With arbitration by sum, the requests are scaled down together afterwards.
  const scale = Math.min(steering.budget / Math.hypot(...total), 1);
  for (const each of steering.contributions) each.granted = each.granted.map((component) => scale * component);
  return steering;
}

/**
 * An answer is valid only for the step in which it was found.
 * @param {Tables} tables
 */
function forgetSearches({ machine, addresses }) {
  const cpu = machine.content.layout.cpu;
  const read = (/** @type {number} */ field) => machine.ints[addresses.scratch / 4 + field];
  machine.ints[read(cpu.NEARBY) / 4 + cpu.NEARBY_TREE] = 0;
  for (let list = 0; list < read(cpu.LIST_COUNT); list++) {
    machine.ints[read(cpu.LISTS + cpu.INT64 * list) / 4 + cpu.LAST_REQUEST + cpu.TREE] = 0;
  }
}

/**
 * The radius of a lane's last search in a list, and the rows that it found. Odd lists are for the nearest few.
 * @param {Tables} tables
 * @param {number} list
 * @param {number} lane
 */
function searchResult({ machine, addresses }, list, lane) {
  const { ints, floats } = machine;
  const cpu = machine.content.layout.cpu;
  const first = ints[addresses.scratch / 4 + cpu.LISTS + cpu.INT64 * list] / 4;
  const rows = [];
  for (let index = 0; index < ints[first + cpu.COUNT]; index++) {
    const entry = first + cpu.ENTRIES + index * (list % 2 ? cpu.NEAREST_ENTRY_SIZE : cpu.RADIUS_ENTRY_SIZE);
    const isFound = list % 2 ? ints[entry + lane] >= 0 : (ints[entry + cpu.ENTRY_LANES] >> lane) & 1;
    if (isFound) rows.push(ints[entry + (list % 2 ? lane : cpu.ENTRY_ROW)]);
  }
  return { radius: floats[first + cpu.QUERY_RADIUS + lane], rows };
}
