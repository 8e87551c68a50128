#version 330
// A letter is a quad textured from the glyph atlas. It flies top first.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/film.glsl"
uniform float atlas_columns;
in vec3 in_position;
in float in_size;  // the quad's side, m
in vec3 in_heading;
in vec3 in_up;
in vec4 in_paint;
in float in_cell;
out vec2 uv;
out vec3 ink;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    float row = floor((in_cell + 0.5) / atlas_columns);
    uv = (vec2(in_cell - row * atlas_columns, row) + corner) / atlas_columns;
    ink = to_target(mix(vec3(0.004, 0.010, 0.05), 0.6 * in_paint.rgb, in_paint.a));
    vec3 offset = (corner.x - 0.5) * cross(in_heading, in_up) + (0.5 - corner.y) * in_heading;
    gl_Position = to_clip(in_position + in_size * offset);
}
