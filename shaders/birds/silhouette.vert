#version 330
// Draws a model into one cell of an atlas for each instance, to measure its silhouettes.
#include "generated/frame_uniforms.glsl"
#include "generated/bird_attributes.glsl"
#include "birds/instance.glsl"
#include "birds/pose.glsl"
uniform vec2 atlas_cells;  // columns and rows
in vec2 in_uv;
uniform sampler2D views;  // two texels a cell: the view's right and up, scaled to the cell, with the frame in alpha
out vec2 uv;

void main() {
    ivec2 cell = ivec2(gl_InstanceID % int(atlas_cells.x), gl_InstanceID / int(atlas_cells.x));
    vec4 right = texelFetch(views, ivec2(2 * cell.x, cell.y), 0);
    vec4 up = texelFetch(views, ivec2(2 * cell.x + 1, cell.y), 0);
    vec3 position = vec3(0.0);
    vec3 normal = vec3(0.0);
    add_frame(right.a, 1.0, position, normal);
    vec2 in_cell = vec2(dot(position, right.xyz), dot(position, up.xyz));
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    gl_Position = vec4(2.0 * (vec2(cell) + 0.5 + in_cell) / atlas_cells - 1.0, 0.0, 1.0);
}
