// An instance of the compiled step: the WebAssembly module, and the memory that `live/image.py` laid out.

const PAGE_BYTES = 65536;
const FINISHED = 0n; // of the scheduler's statuses
const UNLIMITED = 1n << 60n; // items before the scheduler pauses

/** @typedef {{stages: number, stageCount: number}} Schedule */

export class Machine {
  /**
   * @param {any} content of `live/content.py`
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Memory} memory
   * @param {WebAssembly.Table} table
   */
  constructor(content, module, memory, table) {
    this.content = content;
    this.module = module;
    this.ints = new Int32Array(memory.buffer);
    this.floats = new Float32Array(memory.buffer);
    this.table = table;
    this.lead = 0;
  }

  /**
   * @param {any} content
   * @param {WebAssembly.Module} module
   */
  static create(content, module) {
    const { base, size, data } = content.memory;
    const memory = new WebAssembly.Memory({ initial: Math.ceil(size / PAGE_BYTES) + 1 });
    const table = new WebAssembly.Table({ initial: content.functionCount + 1, element: "anyfunc" });
    const stack = new WebAssembly.Global({ value: "i32", mutable: true }, base);
    const env = { __linear_memory: memory, __indirect_function_table: table, __stack_pointer: stack };
    const instance = new WebAssembly.Instance(module, { env });
    const machine = new Machine(content, module, memory, table);
    new Uint8Array(memory.buffer).set(data, base);
    /** @type {Function} */ (instance.exports.addresses)(size);
    const words = content.functionWords;
    for (let at = 0; at < words.length; at += 2) machine.setWord(words[at], 0, machine.word(size, words[at + 1]));
    machine.lead = machine.word(size, 0);
    return machine;
  }

  clone() {
    const copy = Machine.create(this.content, this.module);
    copy.ints.set(this.ints);
    return copy;
  }

  /**
   * One of the 64-bit words at an address. All that the page reads or writes fit in 32 bits.
   * @param {number} address
   * @param {number} index
   */
  word(address, index) {
    return this.ints[address / 4 + 2 * index];
  }

  /**
   * @param {number} address
   * @param {number} index
   * @param {number} value not negative
   */
  setWord(address, index, value) {
    this.ints[address / 4 + 2 * index] = value;
    this.ints[address / 4 + 2 * index + 1] = 0;
  }

  /**
   * @param {number} index in the table of functions
   * @param {number[]} words
   * @returns {bigint}
   */
  call(index, ...words) {
    return this.table.get(index)(...words.map(BigInt));
  }

  /**
   * One round of a schedule. Returns whether no stage aborted it.
   * @param {Schedule} schedule
   * @param {number} round
   */
  run({ stages, stageCount }, round) {
    const { control, scratch } = this.content.addresses;
    const fields = this.content.layout.control;
    this.setWord(control, fields.STAGES, stages);
    this.setWord(control, fields.STAGE_COUNT, stageCount);
    this.setWord(control, fields.NEXT_STAGE, 0);
    this.setWord(control, fields.ROUND, round);
    this.setWord(control, fields.END, round + 1);
    return this.table.get(this.lead)(BigInt(control), UNLIMITED, BigInt(scratch)) === FINISHED;
  }
}
