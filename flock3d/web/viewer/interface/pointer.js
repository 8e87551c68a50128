// The mouse and fingers in the picture.

import { select } from "flock3d/interface/commands.js";

/** @import {Stage} from "flock3d/stage.js" */
/** @import {Session} from "flock3d/session.js" */

const TAP_SLOP = 8; // CSS pixels that a tap may move
const ZOOM_PER_PIXEL = 0.0015;
const PINCH_GAIN = 6; // a touchpad's pinch comes as a slight scroll with Ctrl
const WHEEL_PIXELS = [1, 32, 400]; // by the event's `deltaMode`

/** @param {HTMLCanvasElement} canvas @param {Session} session @param {Stage} stage */
export function followPointers(canvas, session, stage) {
  /** @type {Map<number, {x: number, y: number}>} those that are down */
  const pointers = new Map();
  let isTap = false;

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    isTap = pointers.size === 1 && event.button === 0;
  });

  canvas.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const now = { x: event.clientX, y: event.clientY };
    const [dx, dy] = [now.x - before.x, now.y - before.y];
    if (isTap && Math.hypot(dx, dy) < TAP_SLOP) return;
    isTap = false;
    const other = [...pointers.values()].find((each) => each !== before);
    pointers.set(event.pointerId, now);
    if (other) {
      const [was, is] = [before, now].map(({ x, y }) => Math.max(Math.hypot(x - other.x, y - other.y), 1));
      stage.move((camera) => camera.zoom(was / is));
      stage.move((camera) => camera.pan(dx / 2, dy / 2));
    } else if (event.shiftKey || event.buttons > 1) {
      stage.move((camera) => camera.pan(dx, dy));
    } else {
      stage.move((camera) => camera.orbit(dx, dy));
    }
  });

  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || !isTap) return;
    const { left, top } = canvas.getBoundingClientRect();
    select(session, stage.picture.pick(event.clientX - left, event.clientY - top));
    document.getElementById("card")?.scrollIntoView({ block: "nearest" });
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const zoom = (/** @type {WheelEvent} */ event) => {
    // In a frame, scrolling belongs to the page around it until the picture has been clicked.
    if (window !== parent && !document.hasFocus()) return;
    event.preventDefault();
    const pixels = event.deltaY * WHEEL_PIXELS[event.deltaMode] * (event.ctrlKey ? PINCH_GAIN : 1);
    stage.move((camera) => camera.zoom(Math.exp(ZOOM_PER_PIXEL * Math.min(Math.max(pixels, -300), 300))));
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}
