// Whether the device keeps up with real time.

const WINDOW = 4; // s of real time, over which the pace is averaged

export class Pace {
  /** The share of the intended speed that the last window reached. */
  share = 1;
  #wall = 0;
  #flown = 0;

  /** @param {number} wall s of real time @param {number} flown s of real time that the flight covered in those */
  observe(wall, flown) {
    // One long stall, as behind a dialog of the browser's, must not fill the window.
    const weight = Math.min(1, WINDOW / 4 / wall);
    this.#wall += weight * wall;
    this.#flown += weight * flown;
    if (this.#wall < WINDOW) return;
    this.share = this.#flown / this.#wall;
    this.#wall = this.#flown = 0;
  }
}
