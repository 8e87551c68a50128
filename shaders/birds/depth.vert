#version 330
// Draws a bird into the birds' shadow map.
#include "generated/frame_uniforms.glsl"
#include "generated/bird_attributes.glsl"
#include "birds/instance.glsl"
#include "birds/pose.glsl"
uniform mat4 to_map;
in vec2 in_uv;
out vec2 uv;

void main() {
    Bird bird = decode_bird();
    vec3 position, normal;
    pose_vertex(bird, position, normal);
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    gl_Position = vec4(2.0 * (to_map * vec4(model_to_world(bird, position), 1.0)).xyz - 1.0, 1.0);
}
