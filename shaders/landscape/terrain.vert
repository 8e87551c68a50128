#version 330
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
#include "landscape/terrain.glsl"
in vec3 in_position;  // in units of flat_radius, with y = 0
out vec3 position;
out vec3 light;
out vec3 vertex_fog_color;

void main() {
    vec2 xz = in_position.xz * flat_radius;
    position = vec3(xz, terrain_height(xz)).xzy;
    float stride = 0.05 * length(xz) + 1.0;
    vec2 rise = vec2(terrain_height(xz + vec2(stride, 0.0)), terrain_height(xz + vec2(0.0, stride))) - position.y;
    // Slopes are lit as if steeper, so that gentle hills still show their shape.
    light = unshadowed_light(normalize(vec3(-2.5 * rise, stride).xzy), 0.0);
    vertex_fog_color = terrain_fog_color(fog_at(position).rgb);
    gl_Position = terrain_to_clip(position);
}
