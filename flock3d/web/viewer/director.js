// Giving the picture what the session holds: the flock, the look, and the camera's settings and script.

import { STOP_MODE } from "flock3d/interface/commands.js";
import { poseAt } from "flock3d/playing/cues.js";

/** @import {Values} from "flock3d/content.js" */
/** @import {Picture} from "flock3d/picture/picture.js" */
/** @import {Session} from "flock3d/session.js" */

export class Director {
  #session;
  #isScripted = true; // until the user moves the camera

  /** @param {Session} session @param {Picture} picture */
  constructor(session, picture) {
    this.#session = session;
    this.picture = picture;
    session.on("view", (changes) => this.#show(changes));
  }

  /** @param {number} seconds since the last picture, or 0 for a still one */
  draw(seconds) {
    const session = this.#session;
    const { player, content, view } = session;
    const { camera } = this.picture;
    const followsScript = this.#isScripted && view["camera.scripted"] && ["free", "auto"].includes(view["camera.mode"]);
    if (content.cameraPath && followsScript)
      camera.set(poseAt(content.cameraPath, player.time - (1 - player.share) * player.dt));
    camera.landing = Boolean(session.get(STOP_MODE));
    this.picture.draw(player.sides(session.selected), seconds);
  }

  /** A move by the user. @param {(camera: Picture["camera"]) => void} move */
  move(move) {
    this.#isScripted = false;
    move(this.picture.camera);
    this.#session.emit("change");
  }

  /** Back to the camera that the scene, its events and its lesson have set. */
  reset() {
    const { view, content } = this.#session;
    this.#isScripted = true;
    this.picture.camera.reset();
    this.#show(Object.fromEntries(Object.entries(view).filter(([key, value]) => value !== content.view[key])));
    this.#session.emit("change");
  }

  /** @param {Values} changes */
  #show(changes) {
    const within = (/** @type {string} */ table) => Object.entries(changes).filter(([key]) => key.startsWith(table));
    const [camera, look] = [within("camera."), within("look.")].map((entries) => Object.fromEntries(entries));
    if ("look.selected" in look) look["look.selected"] = this.#session.selected;
    if (Object.keys(camera).length) this.picture.camera.set(camera);
    if (Object.keys(look).length) this.picture.look(look);
  }
}
