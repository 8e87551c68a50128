// The table of a pupil's trials. It outlasts a reload of the tab, and is saved as CSV.

/** @import {Content} from "flock3d/content.js" */
/** @typedef {{conditions: string[], cells: Record<string, string>}} Row */

const CONDITION_TITLES = ["rules on", "other changes", "seed", "time, s"];

export class Results {
  /** @type {Row[]} */
  rows = [];
  isSaved = true;
  #content;
  #storageKey;

  /** @param {Content} content */
  constructor(content) {
    this.#content = content;
    this.#storageKey = `flock3d results ${content.digest}`;
    withStorage((storage) => Object.assign(this, JSON.parse(storage.getItem(this.#storageKey) ?? "{}")));
  }

  /** The same conditions give the same numbers again, so a repeat adds no row. @param {Row} row */
  add(row) {
    if (this.rows.some((each) => JSON.stringify(each) === JSON.stringify(row))) return;
    this.rows.push(row);
    this.#keep(false);
  }

  /** A row of titles, and then one for each result. */
  table() {
    const names = [...new Set(this.#content.lesson.flatMap((step) => (step.trial ? step.measures : [])))];
    const titles = [...CONDITION_TITLES, ...names.map((name) => this.#content.quantities[name].label)];
    return [titles, ...this.rows.map((row) => [...row.conditions, ...names.map((name) => row.cells[name] ?? "")])];
  }

  save() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([asCsv(this.table())], { type: "text/csv" }));
    link.download = "results.csv";
    link.click();
    this.#keep(true);
  }

  /** @param {boolean} isSaved */
  #keep(isSaved) {
    this.isSaved = isSaved;
    withStorage((storage) => storage.setItem(this.#storageKey, JSON.stringify({ rows: this.rows, isSaved })));
  }
}

/** A cell that a spreadsheet would run as a formula gets a leading '. @param {string[][]} table */
export function asCsv(table) {
  const escaped = (/** @type {string} */ cell) => (/^\s*[=+\-@]/.test(cell) ? `'${cell}` : cell);
  const quoted = (/** @type {string} */ cell) => (/[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return table.map((row) => `${row.map(escaped).map(quoted).join(",")}\n`).join("");
}

/** A sandboxed frame has no storage. There the results last as long as the page. @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}
