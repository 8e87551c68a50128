// When the page works: at every frame while it plays, once after a change while it is paused, and never out of sight.

/** @import {Session} from "flock3d/session.js" */

/**
 * `draw` is given the seconds since its last call, or 0 for a still picture and the first after one.
 * @param {Session} session @param {HTMLCanvasElement} canvas @param {() => boolean} isMoving
 * @param {(seconds: number) => void} draw
 */
export function runLoop(session, canvas, isMoving, draw) {
  let request = 0;
  let isInView = false; // a frame may be scrolled away, as in a notebook
  /** @type {number | null} ms */
  let previous = null;

  const wake = () => {
    if (isInView && !document.hidden) {
      request ||= requestAnimationFrame(tick);
    } else {
      cancelAnimationFrame(request);
      request = 0;
      previous = null;
    }
  };

  const tick = (/** @type {number} */ now) => {
    const goesOn = isMoving();
    const seconds = goesOn ? (now - (previous ?? now)) / 1000 : 0;
    request = 0;
    previous = goesOn ? now : null;
    draw(seconds);
    if (goesOn) wake();
  };

  session.on("change", wake);
  document.addEventListener("visibilitychange", wake);
  new IntersectionObserver((entries) => {
    isInView = entries[entries.length - 1].isIntersecting;
    wake();
  }).observe(canvas);
}
