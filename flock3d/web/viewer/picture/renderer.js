// Draws one moment from one camera, by running the passes in the order of `graphics/renderer.py`.

import { BirdPass } from "flock3d/picture/birds.js";
import { drawLetters } from "flock3d/picture/letters.js";
import { movingDraws } from "flock3d/picture/moving_parts.js";
import { painter } from "flock3d/picture/paint.js";
import { shared } from "flock3d/picture/shared.js";
import { TextPass } from "flock3d/picture/text.js";
import { newShadowMap, Target } from "flock3d/picture/textures.js";
import { Vegetation } from "flock3d/picture/vegetation.js";
import { clamp, length, ramp } from "flock3d/picture/vectors.js";

/** @import {Camera} from "flock3d/picture/camera.js" */
/** @import {ColorScale} from "flock3d/picture/color_scales.js" */
/** @import {Content, Draw, Quality, Tier} from "flock3d/picture/content.js" */
/** @import {Device} from "flock3d/picture/device.js" */
/** @import {Moment} from "flock3d/picture/moment.js" */
/** @import {TextLayout} from "flock3d/picture/text_layout.js" */

/**
 * What the passes of one image share.
 * @typedef {object} Shot
 * @property {Moment} moment
 * @property {Camera} camera
 * @property {Quality} quality
 * @property {Tier} tier
 * @property {number[]} size pixels
 * @property {number[]} eye m; in the water's mirror it is below the water
 * @property {number[]} matrix from offsets from the eye to clip space
 * @property {number} scale of the hill
 * @property {boolean} isMirrored
 */

/**
 * @typedef {object} Annotations
 * @property {ColorScale | null} scale
 * @property {Float32Array[]} inScene segments, which things may hide
 * @property {Float32Array} onTop segments
 * @property {TextLayout} layout
 */

export class Renderer {
  #device;
  #content;
  #target;
  #reflection;
  #shadowMap;
  /** Those in the shadow map. @type {Draw[] | null} */
  #casters = null;
  #vegetation;
  #birds;
  #text;

  /**
   * @param {Device} device
   * @param {Content} content
   */
  constructor(device, content) {
    const { gl } = device;
    this.#device = device;
    this.#content = content;
    this.#target = new Target(gl);
    this.#reflection = new Target(gl);
    const hasCasters = content.sceneries.flat().some(({ tiers }) => tiers.coarse.groundShadows.length);
    this.#shadowMap = newShadowMap(gl, hasCasters ? shared.baker.SHADOW_MAP_SIZE : 1);
    device.sharedTextures.scenery_map = device.sharedTextures.bird_map = this.#shadowMap.depths;
    this.#vegetation = new Vegetation(device, content.stage);
    this.#birds = content.species.map(({ name, creature }) => creature && new BirdPass(device, name, creature));
    this.#text = new TextPass(device, content.overlays.text);
  }

  /**
   * @param {Moment} moment
   * @param {Camera} camera
   * @param {Quality} quality
   * @param {Annotations} annotations
   * @param {number[]} viewport of the canvas: left, bottom, width and height in pixels
   */
  draw(moment, camera, quality, annotations, [left, bottom, width, height]) {
    const device = this.#device;
    const { gl } = device;
    const { stage, overlays, particles, letters, blit } = this.#content;
    const [x, , z] = camera.target;
    const eyeScale = length(camera.eye) / shared.stage.MAX_EYE_RADIUS;
    /** @type {Shot} */
    const shot = {
      moment,
      camera,
      quality,
      tier: quality.high_effects ? "fine" : "coarse",
      size: [width, height].map((side) => Math.max(Math.round(side * quality.resolution), 1)),
      eye: camera.eye,
      matrix: camera.matrix(width / height),
      scale: stage.name === "meadow" ? Math.max(stage.minScale, stage.scalePerMetre * Math.hypot(x, z), eyeScale) : 1,
      isMirrored: false,
    };
    const paints = moment.groups.map((group) => painter(moment, group, annotations.scale));
    const birds = moment.groups.flatMap((group, index) => {
      if (!group.birds.ids.length || (letters && index === 0)) return [];
      const pass = this.#birds[index];
      if (!pass) throw new Error(`this page has no model for ${group.species.name}`);
      pass.prepare(shot, group, paints[index]);
      return pass;
    });
    this.#updateShadows(shot);
    if (stage.name === "marsh") this.#drawReflection(shot, birds);

    this.#drawScene(shot, birds, this.#target, quality.samples);
    drawLetters(device, moment, paints[0]);
    if (particles) device.draw(particles, { points: shared.particles.PARTICLES });
    for (const segments of annotations.inScene) this.#drawLines(segments, "test");
    const source = this.#target.finish();

    // What lies on top is drawn at the canvas's own resolution, whatever the quality.
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(left, bottom, width, height);
    device.draw(blit, { textures: { source } });
    this.#setView({ ...shot, size: [width, height] });
    device.draw(overlays.lines, { rows: device.upload("lines", annotations.onTop, shared.lines.SEGMENT_COLUMNS) });
    this.#text.draw(annotations.layout, [left, bottom]);
  }

  /** @param {Shot} shot @param {BirdPass[]} birds */
  #drawReflection(shot, birds) {
    const { gl } = this.#device;
    const [x, y, z] = shot.eye;
    const matrix = shot.matrix.map((value, index) => (index >> 2 === 1 ? -value : value));
    const size = shot.size.map((side) => Math.ceil(side / 2));
    gl.frontFace(gl.CW);
    this.#drawScene({ ...shot, eye: [x, -y, z], matrix, size, isMirrored: true }, birds, this.#reflection, 0);
    gl.frontFace(gl.CCW);
    this.#device.sharedTextures.reflection = this.#reflection.finish();
  }

  /** @param {Shot} shot @param {BirdPass[]} birds @param {Target} target @param {number} samples */
  #drawScene(shot, birds, target, samples) {
    const device = this.#device;
    const { stage, overlays, tiers } = this.#content;
    const draws = tiers[shot.tier];
    const scenery = shot.moment.scenery.tiers[shot.tier];
    target.begin(shot.size, samples, shot.moment.isPlain ? shared.plain.BACKGROUND : [0, 0, 0]);
    this.#setView(shot);
    if (!shot.isMirrored) for (const draw of draws.ground) device.draw(draw, { uniforms: this.#groundUniforms(shot) });
    this.#drawPanorama(shot);
    this.#drawLines(overlays.floor, "none");
    if (!shot.isMirrored) {
      for (const draw of scenery.groundShadows) device.draw(draw);
      this.#vegetation.drawShrubs(draws.shrubs, shot);
    }
    for (const draw of draws.plants) this.#vegetation.drawPlants(draw, shot);
    for (const draw of movingDraws(scenery.moving, shot.moment.animationTime, "shaded")) device.draw(draw);
    for (const draw of scenery.shaded) device.draw(draw);

    const shadows = shot.quality.bird_shadows;
    // Water shows a reflection, and no shadow.
    if (shadows !== "none" && stage.name !== "plain" && stage.name !== "marsh") {
      for (const pass of birds) pass.drawShadows(shadows === "coarse");
    }
    for (const pass of birds) pass.drawMeshes(shot.tier);
    for (const pass of birds) pass.drawTranslucent();
  }

  /** @param {Shot} shot */
  #setView({ moment, camera, size, eye, matrix, scale }) {
    const { stage } = this.#content;
    // The sea clears as the camera backs away, so that a huge scene is not lost in it.
    const visibility = Math.max(shared.stage.WATER_VISIBILITY, shared.stage.WATER_CLEARING * camera.distance);
    this.#device.setBlock("FrameUniforms", {
      view_projection: matrix,
      eye,
      focal_length: size[1] / (2 * camera.tanHalfFov),
      viewport: size,
      time: moment.time % shared.frameUniforms.TIME_WRAP_SECONDS,
      haze_density: stage.name === "sea" ? 1 / visibility : stage.hazeDensity / scale,
      level_radius: stage.name === "meadow" ? scale * shared.hill.PLATEAU_RADIUS : shared.stage.UNBOUNDED,
    });
  }

  /** The hill stays where it is, and a plane follows the eye. @param {Shot} shot */
  #groundUniforms({ eye: [x, y, z], scale }) {
    const { name, shoreDistance } = this.#content.stage;
    return {
      origin: name === "meadow" ? [0, 0, 0] : [x, 0, z],
      scale: name === "meadow" ? scale : Math.max(y, 1),
      shore_distance: shoreDistance,
      farmland_share: ramp(scale, shared.ground.FARMLAND_SCALES),
    };
  }

  /** @param {Shot} shot */
  #drawPanorama({ camera, size, scale }) {
    const device = this.#device;
    const { gl } = device;
    const { stage, panorama } = this.#content;
    const height = shared.hill.BAKE_EYE_HEIGHT;
    const inverseDrop = stage.name === "meadow" ? 1 / (scale * (shared.hill.HEIGHT + height)) : 0;
    const pixelsPerRadian = size[1] / (2 * camera.tanHalfFov);
    for (const draw of panorama) {
      if (draw.uniforms.texels_per_radian) {
        // The shader reads level 0, so the level is chosen for the whole picture, by the least that it may read.
        const texelsPerPixel = draw.uniforms.texels_per_radian[0] / pixelsPerRadian;
        gl.bindTexture(gl.TEXTURE_2D, device.texture(draw.textures.panorama).texture);
        gl.texParameterf(gl.TEXTURE_2D, gl.TEXTURE_MIN_LOD, clamp(Math.log2(texelsPerPixel) - 0.5, 0, 16));
      }
      device.draw(draw, { uniforms: { bake_eye: [0, scale * height, 0], inverse_drop: inverseDrop } });
    }
  }

  /** @param {Float32Array} segments @param {"none" | "test"} depth */
  #drawLines(segments, depth) {
    if (!segments.length) return;
    const rows = this.#device.upload("lines", segments, shared.lines.SEGMENT_COLUMNS);
    this.#device.draw({ ...this.#content.overlays.lines, depth }, { rows });
  }

  /** The sun stands still, so the map is drawn only when the scenery changes. @param {Shot} shot */
  #updateShadows({ moment: { scenery, animationTime }, tier }) {
    const { casters: still, moving } = scenery.tiers[tier];
    const casters = moving.length ? [...still, ...movingDraws(moving, animationTime, "casters")] : still;
    if (casters === this.#casters) return;
    this.#casters = casters;
    const { gl } = this.#device;
    this.#device.setBlock("ShadowUniforms", scenery.shadowUniforms);
    this.#device.sharedTextures.contact_shade = this.#device.texture(scenery.contactShade);
    const { framebuffer, size } = this.#shadowMap;
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, size, size);
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    for (const draw of casters) this.#device.draw(draw);
  }
}
