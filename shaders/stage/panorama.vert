#version 330
// A sphere of directions. Those below the horizon are projected onto the valley's floor, which gives them parallax.
// With UNWRAPPED it is laid flat, to draw into a panorama.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
uniform vec3 bake_eye;       // m
uniform float inverse_drop;  // 1 / the bake eye's height above the floor, m; with 0, all is infinitely far
in vec3 in_direction;
in vec2 in_uv;
out vec3 direction;
out vec2 uv;

// The land follows the eye by this share of its level moves, or its trees would lean twice as much.
const vec3 FOLLOWING = vec3(0.5, 0.0, 0.5);

void main() {
    direction = in_direction;
    uv = in_uv;
#ifdef UNWRAPPED
    gl_Position = vec4(2.0 * in_uv - 1.0, 0.0, 1.0);
#else
    float inverse_distance = max(-in_direction.y, 0.0) * inverse_drop;
    vec3 to_bake_eye = bake_eye - (1.0 - FOLLOWING) * eye;
    gl_Position = to_clip_at_depth(vec4(in_direction + to_bake_eye * inverse_distance, 0.0), PANORAMA_DEPTH);
#endif
}
