// Giving the picture what the session holds: the flock, the look and the camera's settings.

import { STOP_MODE } from "flock3d/interface/commands.js";

/** @import {Values} from "flock3d/content.js" */
/** @import {Picture} from "flock3d/picture/picture.js" */
/** @import {Session} from "flock3d/session.js" */

const SETTLE_MILLISECONDS = 200; // after a move of the camera, before a paused picture is drawn at its best

export class Stage {
  #session;
  #movedAt = -Infinity; // ms

  /** @param {Session} session @param {Picture} picture */
  constructor(session, picture) {
    this.#session = session;
    this.picture = picture;
    session.on("view", (changes) => this.#show(changes));
  }

  get isMoving() {
    return !this.#session.paused || performance.now() < this.#movedAt + SETTLE_MILLISECONDS;
  }

  /** @param {number} seconds since the last picture, or 0 for a still one */
  draw(seconds) {
    const session = this.#session;
    if (session.flight) this.picture.camera.landing = session.get(STOP_MODE);
    this.picture.draw(session.player.sides(session.selected), seconds);
  }

  /** A move by the user. @param {(camera: Picture["camera"]) => void} move */
  move(move) {
    move(this.picture.camera);
    this.#movedAt = performance.now();
    this.#session.emit("change");
  }

  /** Back to the camera that the scene, its events and its lesson have set. */
  reset() {
    this.move((camera) => camera.reset());
  }

  /** @param {Values} changes */
  #show(changes) {
    if (Object.keys(changes).some((key) => key.startsWith("camera."))) this.picture.camera.set(changes);
    this.picture.look(changes);
  }
}
