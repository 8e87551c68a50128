#version 330
#include "common/lighting.glsl"
// The patch of level ground on which the scenery's shadows lie.
uniform vec4 patch_of_ground;  // the lowest x and z, then the highest, m
out vec3 position;

void main() {
    position = vec3(mix(patch_of_ground.xy, patch_of_ground.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)), 0.0).xzy;
    gl_Position = to_clip(position);
}
