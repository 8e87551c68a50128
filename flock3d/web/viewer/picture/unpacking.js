// Expanding what `web/picture/` compressed.

import { shared } from "flock3d/picture/shared.js";

/** @import {PoseTexture, Quantized} from "flock3d/picture/content.js" */

/**
 * The rows, one after another.
 * @param {Quantized} quantized
 */
export function dequantize({ width, step, codes }) {
  const values = new Float32Array(codes.length);
  const count = codes.length / width;
  for (let column = 0; column < width; column++) {
    let multiple = 0;
    for (let row = 0; row < count; row++) {
      const code = codes[column * count + row];
      multiple += (code >>> 1) ^ -(code & 1);
      values[row * width + column] = multiple * step;
    }
  }
  return values;
}

/**
 * The texture that `shaders/birds/pose.glsl` reads.
 * @param {PoseTexture} poses
 */
export function poseTexels(poses) {
  const { vertices, frames } = poses;
  const weights = dequantize(poses.weights);
  const shapes = dequantize(poses.shapes);
  const rank = poses.weights.width;
  const width = 1 << shared.birdMesh.POSE_WIDTH_BITS;
  const height = Math.ceil((vertices * frames) / width);
  const texels = new Float32Array(4 * width * height);
  const pose = new Float32Array(6 * vertices);
  for (let frame = 0; frame < frames; frame++) {
    pose.fill(0);
    for (let shape = 0; shape < rank; shape++) {
      const weight = weights[frame * rank + shape];
      const first = shape * pose.length;
      for (let index = 0; index < pose.length; index++) pose[index] += weight * shapes[first + index];
    }
    for (let vertex = 0; vertex < vertices; vertex++) {
      const from = 6 * vertex;
      const to = 4 * (vertex * frames + frame);
      const normalLength = Math.sqrt(pose[from + 3] ** 2 + pose[from + 4] ** 2 + pose[from + 5] ** 2) || 1;
      for (let axis = 0; axis < 3; axis++) {
        texels[to + axis] = pose[from + axis];
        texels[to + 3] += Math.round(127.5 + (127.49 * pose[from + 3 + axis]) / normalLength) << (8 * axis);
      }
    }
  }
  return { width, height, texels };
}
