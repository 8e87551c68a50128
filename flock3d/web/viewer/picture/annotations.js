// The lines and the text that go with one side's picture.

import { addArrows } from "flock3d/picture/arrows.js";
import { scaleOf } from "flock3d/picture/color_scales.js";
import { addGuides } from "flock3d/picture/guides.js";
import { Lines } from "flock3d/picture/lines.js";
import { addMarkers } from "flock3d/picture/markers.js";
import { addPerception } from "flock3d/picture/perception.js";
import { legendImage } from "flock3d/picture/text_images.js";

/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {Moment} from "flock3d/picture/moment.js" */
/** @import {Annotations} from "flock3d/picture/renderer.js" */
/** @import {TextLayout} from "flock3d/picture/text_layout.js" */
/** @import {Trails} from "flock3d/picture/trails.js" */

/**
 * @param {Moment} moment
 * @param {Camera} camera
 * @param {string} cameraMode
 * @param {Trails} trails
 * @param {TextLayout} layout
 * @returns {Annotations}
 */
export function annotate(moment, camera, cameraMode, trails, layout) {
  const { content, look, isPlain, selected } = moment;
  const scale = scaleOf(moment);
  if (scale) layout.addAtBottom(legendImage(scale, isPlain), "right");
  if (look.scale_bar && isPlain) layout.addScaleBar(camera, content.units.length);

  const inScene = new Lines();
  const hasGuides = look.guides ?? true;
  if (hasGuides) addGuides(inScene, moment, camera);
  trails.addTo(inScene, moment, scale);
  const onTop = new Lines(layout.boldness);
  if (selected && !moment.hidden.has(selected.id) && cameraMode !== "eyes") {
    addPerception(onTop, moment, selected, camera);
    addArrows(onTop, moment, selected, camera, layout);
  }
  if (look.mark_predators) addMarkers(onTop, moment, camera, layout);
  const fixed = hasGuides ? [content.overlays.guides] : [];
  return { scale, inScene: [...fixed, inScene.toArray()], onTop: onTop.toArray(), layout };
}
