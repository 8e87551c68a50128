// Chooses the quality from the time between frames, since a page cannot count on timer queries.

/** @import {Quality} from "flock3d/picture/content.js" */

// Seconds between frames. A phone that saves power draws 30 a second, whatever the quality, and that is let pass.
const TOO_SLOW = 1 / 27;
const SMOOTH = 1 / 50;
const SEVERE = 0.15; // two such frames in a row decide at once
const SAMPLES_PER_DECISION = 15;
const INITIAL_BACKOFF = 20; // decisions before a level that was too slow is tried again; it doubles with each failure
const FIRST_BACKOFF = 4; // before a level is first tried
const SAMPLES = 4; // for each pixel; WebGL 2 always allows so many
const FINE_TRIANGLES = 2_000_000; // for a species' birds
const RESOLUTIONS = [1, 0.7, 0.5, 0.35]; // of the low levels
const [HIGH, MEDIUM, LOW] = [0, 1, 2];

export class Governor {
  #levels;
  #level = MEDIUM;
  /** @type {number[]} */
  #intervals = [];
  #backoffs;
  #failures;

  /** @param {Record<string, Quality>} qualities the desktop's */
  constructor({ high, medium, low }) {
    this.#levels = [
      { ...high, samples: SAMPLES, triangle_budget: FINE_TRIANGLES },
      { ...medium, samples: SAMPLES },
      ...RESOLUTIONS.map((resolution) => ({ ...low, resolution })),
    ];
    this.#backoffs = this.#levels.map(() => FIRST_BACKOFF);
    this.#failures = this.#levels.map(() => 0);
  }

  /**
   * @param {string} name `look.quality`
   * @param {number} seconds since the last frame, or 0 while paused, when there is time for at least "medium"
   * @param {number} otherSeconds of those, that went to other work, which no quality shortens
   * @returns {Quality}
   */
  quality(name, seconds, otherSeconds) {
    const fixed = { high: HIGH, medium: MEDIUM, low: LOW }[name];
    if (fixed !== undefined) return this.#levels[fixed];
    if (!seconds) return this.#levels[Math.min(this.#level, MEDIUM)];
    // A frame that a slow simulation took up counts as merely not smooth, so that it costs no resolution.
    const isOthers = seconds - otherSeconds < SMOOTH;
    const intervals = this.#intervals;
    intervals.push(isOthers ? Math.min(seconds, TOO_SLOW) : seconds);
    const recent = intervals.length > 1 ? Math.min(...intervals.slice(-2)) : 0;
    if (recent > SEVERE) this.#decide(recent);
    else if (intervals.length >= SAMPLES_PER_DECISION) this.#decide(median(intervals));
    return this.#levels[this.#level];
  }

  /** @param {number} interval s */
  #decide(interval) {
    const level = this.#level;
    this.#intervals = [];
    if (interval > limitOf(level)) {
      this.#level = Math.min(level + 1, this.#levels.length - 1);
      if (this.#level > level) this.#backoffs[level] = INITIAL_BACKOFF * 2 ** this.#failures[level]++;
    } else if (level > HIGH && interval <= limitOf(level - 1) && --this.#backoffs[level - 1] <= 0) this.#level--;
  }
}

/** The high level is given up as soon as it costs any smoothness. @param {number} level */
const limitOf = (level) => (level === HIGH ? SMOOTH : TOO_SLOW);

/** @param {number[]} values */
const median = (values) => Float64Array.from(values).sort()[values.length >> 1];
