// Where a camera mode other than the operator's puts the camera, as in `graphics/camera_modes.py`.

import { Camera } from "flock3d/picture/camera.js";
import { facing } from "flock3d/picture/framing.js";
import { individual } from "flock3d/picture/moment.js";
import { shared } from "flock3d/picture/shared.js";
import { add, clamp, DEGREE, vectorAt } from "flock3d/picture/vectors.js";

/** @import {CameraSettings, Content, Script} from "flock3d/picture/content.js" */
/** @import {Moment} from "flock3d/picture/moment.js" */

const POSE_WIDTH = 10; // the floats in a sample of a script

/** @type {(content: Content, settings: CameraSettings) => boolean} */
export const isScripted = (content, { mode, scripted }) =>
  (mode === "free" || mode === "auto") && scripted && content.camera.script !== null;

/** @type {(content: Content, settings: CameraSettings) => boolean} */
export const isOperated = (content, settings) =>
  settings.mode === "auto" && !isScripted(content, settings) && !(settings.target && settings.distance);

/**
 * The selected bird if it suits the mode, or else the first that does. Null if the mode follows no bird.
 * @param {Moment} moment
 * @param {CameraSettings} settings
 */
export function subjectOf({ selected, groups, flocks }, { mode }) {
  if (!shared.cameraModes.FOLLOWING.includes(mode)) return null;
  if (selected && (mode !== "predator" || selected.species.hunts)) return selected;
  const hunters = mode === "predator" ? groups.filter(({ species }) => species.hunts) : [];
  const group = [...hunters, ...flocks].find(({ birds }) => birds.ids.length);
  return group ? individual(group, 0) : null;
}

/**
 * @param {Moment} moment
 * @param {CameraSettings} settings
 * @param {number} aspect
 */
export function wantedCamera(moment, settings, aspect) {
  const { content, time } = moment;
  if (content.camera.script && isScripted(content, settings))
    return scriptedCamera(content.camera.script, time, aspect);
  const camera = sceneCamera(moment, settings, aspect);
  if (settings.mode === "orbit") return camera.orbited(shared.cameraModes.ORBIT_SPEED * time, 0);
  if (settings.mode === "track" && moment.flocks[0].birds.ids.length) return camera.with({ target: moment.center() });
  const bird = subjectOf(moment, settings);
  if (!bird) return camera;

  const [x, y, z] = vectorAt(bird.birds.headings, bird.row);
  const behind = camera.with({ target: bird.position, yaw: Math.atan2(-x, -z) / DEGREE, pitch: 0 });
  if (settings.mode !== "eyes") {
    const chasing = behind.with({ distance: settings.chase_distance * bird.wingspan });
    return chasing.orbited(settings.chase_yaw, settings.chase_pitch);
  }
  const eyes = behind.with({ pitch: -Math.asin(clamp(y, -1, 1)) / DEGREE, distance: 0.1 * bird.wingspan });
  return eyes.with({ target: add(bird.position, eyes.ahead, (shared.cameraModes.BEAK_OFFSET + 0.1) * bird.wingspan) });
}

/**
 * A target or a distance that is not set is chosen so that the box fills the picture.
 * @type {(moment: Moment, settings: CameraSettings, aspect: number) => Camera}
 */
function sceneCamera({ content, isPlain }, settings, aspect) {
  const { target, distance } = settings;
  // With no sky to see the birds against, looking down fills the picture better.
  const looksDown = isPlain && settings.pitch === content.camera.defaults.pitch && !distance;
  const pitch = looksDown ? shared.orbit.PLAIN_STAGE_PITCH : settings.pitch;
  const framed = facing({ ...settings, pitch, roll: 0 }).framing(content.world.size, aspect);
  return framed.with({ target: target ?? framed.target, roll: settings.roll, ...(distance && { distance, pitch }) });
}

/**
 * A camera file keeps its horizontal field of view, whatever the picture's shape.
 * @type {(script: Script, time: number, aspect: number) => Camera}
 */
function scriptedCamera({ interval, poses, isFile, widthKeptAt }, time, aspect) {
  const heightScale = widthKeptAt ? widthKeptAt / aspect : 1;
  /** @param {number} index */
  const sampled = (index) => {
    const [x, y, z, distance, yaw, pitch, angle, roll, ...shift] = poses.subarray(
      POSE_WIDTH * index,
      POSE_WIDTH * (index + 1),
    );
    const field_of_view = (2 * Math.atan(heightScale * Math.tan((angle * DEGREE) / 2))) / DEGREE;
    const rig = isFile ? { shift: shift.map((each) => each / heightScale), minHeight: -Infinity } : undefined;
    return new Camera({ target: [x, y, z], distance, yaw, pitch, field_of_view, roll }, rig);
  };
  const last = poses.length / POSE_WIDTH - 1;
  const position = clamp(time / interval, 0, last);
  const index = Math.min(Math.floor(position), last - 1);
  return sampled(index).toward(sampled(index + 1), position - index);
}
