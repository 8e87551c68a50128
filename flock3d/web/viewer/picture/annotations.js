// The lines and the text that go with one side's picture.

import { addArrows } from "flock3d/picture/arrows.js";
import { scaleOf } from "flock3d/picture/color_scales.js";
import { addGuides } from "flock3d/picture/guides.js";
import { Lines } from "flock3d/picture/lines.js";
import { addPerception } from "flock3d/picture/perception.js";
import { legendImage } from "flock3d/picture/text_images.js";

/**
 * @param {import("flock3d/picture/moment.js").Moment} moment
 * @param {import("flock3d/picture/camera.js").Camera} camera
 * @param {string} cameraMode
 * @param {import("flock3d/picture/trails.js").Trails} trails
 * @param {import("flock3d/picture/text_layout.js").TextLayout} layout
 * @returns {import("flock3d/picture/renderer.js").Annotations}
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
  if (selected && cameraMode !== "eyes") {
    addPerception(onTop, moment, selected, camera);
    addArrows(onTop, moment, selected, camera, layout);
  }
  const fixed = hasGuides ? [content.overlays.guides] : [];
  return { scale, inScene: [...fixed, inScene.toArray()], onTop: onTop.toArray(), layout };
}
