#version 330
#include "common/lighting.glsl"
// A letter is a square cut from the atlas. It flies top first.
uniform float cells_across;
in vec4 in_place;  // position and the side of the square, m
in vec3 in_heading;
in vec3 in_up;
in vec4 in_paint;
in float in_cell;
out vec2 uv;
out vec3 ink;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    float row = floor((in_cell + 0.5) / cells_across);
    uv = (vec2(in_cell - row * cells_across, row) + corner) / cells_across;
    ink = to_display(mix(vec3(0.004, 0.010, 0.05), 0.6 * in_paint.rgb, in_paint.a));
    vec3 offset = (corner.x - 0.5) * cross(in_heading, in_up) + (0.5 - corner.y) * in_heading;
    gl_Position = to_clip(in_place.xyz + in_place.w * offset);
}
