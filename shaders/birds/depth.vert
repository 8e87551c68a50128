#version 330
#include "common/lighting.glsl"
#include "birds/instance.glsl"
#include "birds/pose.glsl"
// A bird, into the birds' shadow map.
uniform mat4 to_map;
in vec2 in_uv;
out vec2 uv;

void main() {
    Bird bird = this_bird();
    vec3 position, normal;
    pose(bird, position, normal);
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    gl_Position = vec4(2.0 * (to_map * vec4(placed(bird, position), 1.0)).xyz - 1.0, 1.0);
}
