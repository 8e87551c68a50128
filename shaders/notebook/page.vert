#version 330
#include "common/lighting.glsl"
// The desk lies infinitely wide under the page, so it is drawn over the whole picture and found ray by ray.
out vec3 direction;

void main() {
    gl_Position = vec4(2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0, 0.0, 1.0);
    vec4 offset = inverse(clip_from_offset) * gl_Position;
    direction = offset.xyz / offset.w;
}
