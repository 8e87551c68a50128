// The birds' tables in the step's memory, and the clock that says which is current. As in `sim/compiled/steps.py`.

/** @import {Birds} from "flock3d/frame.js" */
/** @import {Machine} from "flock3d/machine.js" */

/**
 * The birds of one species in id order. Each column has the bits of its components; any other starts at its initial value.
 * @typedef {{count: number, columns: Record<string, (number | Int32Array)[]>}} Rows
 */

export class Tables {
  /** @param {Machine} machine */
  constructor(machine) {
    const { content } = machine;
    this.machine = machine;
    this.addresses = content.addresses;
    this.fields = content.layout.clock;
    this.layout = content.table;
    this.historyLength = content.historyLength;
    this.outputCount = this.historyLength + this.fields.SPARE_OUTPUTS;
    this.tableWords = this.layout.capacity * this.layout.initialRow.length;
  }

  /** @param {number} field */
  clock(field) {
    return this.machine.word(this.addresses.clock, field);
  }

  /**
   * @param {number} field
   * @param {number} value
   */
  setClock(field, value) {
    this.machine.setWord(this.addresses.clock, field, value);
  }

  /** Returns a function that undoes any steps begun since. Their output is a table that nothing else reads. */
  checkpoint() {
    const first = this.addresses.clock / 4;
    const saved = this.machine.ints.slice(first, first + 2 * (this.fields.HISTORY + this.historyLength + 1));
    return () => this.machine.ints.set(saved, first);
  }

  /** The address of the table that the last step left. */
  get current() {
    return this.clock(this.clock(this.fields.TAKEN) ? this.fields.NEW : this.fields.HISTORY);
  }

  /**
   * The index, in 32-bit words, of a column's first row.
   * @param {string} name
   * @param {number} table its address
   */
  column(name, table = this.current) {
    return table / 4 + this.layout.offsets[name] * this.layout.capacity;
  }

  /**
   * Each species' rows, in id order.
   * @returns {Int32Array[]}
   */
  rowsBySpecies() {
    const { machine, addresses } = this;
    const rows = this.layout.species.map(
      (/** @type {unknown} */ _, /** @type {number} */ index) =>
        new Int32Array(machine.word(addresses.bounds, 2 * index + 1) - machine.word(addresses.bounds, 2 * index)),
    );
    const filled = rows.map(() => 0);
    const species = this.column("species");
    for (let rank = 0; rank < this.clock(this.fields.BIRD_COUNT); rank++) {
      const row = machine.ints[addresses.places / 4 + rank];
      const index = machine.ints[species + row];
      rows[index][filled[index]++] = row;
    }
    return rows;
  }

  /** @returns {Birds[]} */
  birds() {
    return this.rowsBySpecies().map((rows, index) => {
      const { name, channels } = this.layout.species[index];
      const floats = (/** @type {string} */ column) => new Float32Array(this.#gather(column, rows).buffer);
      return {
        name,
        ids: this.#gather("id", rows),
        positions: floats("position"),
        velocities: floats("velocity"),
        headings: floats("heading"),
        ups: floats("up"),
        states: this.#gather("state", rows),
        wingPhases: floats("wing_phase"),
        efforts: floats("effort"),
        settling: floats("settling"),
        channels: Object.fromEntries(channels.map((/** @type {string} */ each) => [each, floats(each)])),
      };
    });
  }

  /**
   * A copy of every column.
   * @returns {Rows[]}
   */
  everything() {
    return this.rowsBySpecies().map((rows) => {
      const components = (/** @type {string} */ name) =>
        Array.from({ length: this.#width(name) }, (_, component) => {
          const first = this.column(name) + component * this.layout.capacity;
          return rows.map((row) => this.machine.ints[first + row]);
        });
      const names = Object.keys(this.layout.offsets);
      return { count: rows.length, columns: Object.fromEntries(names.map((name) => [name, components(name)])) };
    });
  }

  /**
   * Make these the only birds, with no history, and sort them.
   * @param {Rows[]} species whose ids rise from one to the next
   * @param {number} step
   */
  populate(species, step) {
    const { machine, addresses, fields, layout } = this;
    const table = addresses.tables;
    machine.ints.fill(0, table / 4, table / 4 + (1 + this.outputCount) * this.tableWords);
    let rank = 0;
    species.forEach(({ count, columns }, index) => {
      const { start } = layout.species[index];
      /** @type {(first: number, words: number | Int32Array) => void} */
      const write = (first, words) => {
        if (typeof words === "number") machine.ints.fill(words, first + start, first + start + count);
        else machine.ints.set(words, first + start);
      };
      layout.initialRow.forEach((/** @type {number} */ word, /** @type {number} */ component) =>
        write(table / 4 + component * layout.capacity, word),
      );
      for (const [name, components] of Object.entries(columns)) {
        components.forEach((words, component) => write(this.column(name, table) + component * layout.capacity, words));
      }
      write(this.column("species", table), index);
      for (let row = start; row < start + count; row++) {
        machine.ints[addresses.ids / 4 + rank] = machine.ints[this.column("id", table) + row];
        machine.ints[this.column("rank", table) + row] = rank++;
      }
      machine.setWord(addresses.bounds, 2 * index + 1, start + count);
    });

    this.setClock(fields.BIRD_COUNT, rank);
    this.setClock(fields.FIRST_STEP, step);
    this.setClock(fields.TAKEN, 0);
    this.setClock(fields.INDEX, addresses.index);
    for (let age = 0; age <= this.historyLength; age++) this.setClock(fields.HISTORY + age, table);
    for (let output = 0; output < this.outputCount; output++) {
      this.setClock(fields.HISTORY + this.historyLength + 1 + output, table + 4 * (1 + output) * this.tableWords);
    }
    machine.run(machine.content.sort, 0);
  }

  /** @param {string} name */
  #width(name) {
    return this.layout.vectors.includes(name) ? 3 : 1;
  }

  /**
   * The bits of some rows of a column, with a vector's components together.
   * @param {string} name
   * @param {Int32Array} rows
   */
  #gather(name, rows) {
    const { ints } = this.machine;
    const width = this.#width(name);
    const words = new Int32Array(width * rows.length);
    for (let component = 0; component < width; component++) {
      const first = this.column(name) + component * this.layout.capacity;
      for (let index = 0; index < rows.length; index++) words[width * index + component] = ints[first + rows[index]];
    }
    return words;
  }
}
