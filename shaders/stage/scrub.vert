#version 330
// A shrub: cards of leaves, or one IMPOSTOR that faces the eye.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
in vec3 in_position;  // for a height of 1
in vec3 in_normal;
in vec4 in_color;  // albedo, and openness to the sky
in vec2 in_uv;
in vec3 in_root;    // m
in vec2 in_shape;   // its height, m, and how far it is turned, radians
in vec2 in_slope;   // of the ground, along x and z
in float in_crest;  // m; lower than this, the hill hides it
out vec2 uv;
out float above_crest;
centroid out vec3 color;
flat out vec4 haze;

void main() {
    vec2 facing = vec2(cos(in_shape.y), sin(in_shape.y));
#ifndef IMPOSTOR
    mat3 turn = mat3(facing.x, 0.0, facing.y, 0.0, 1.0, 0.0, -facing.y, 0.0, facing.x);
#else
    vec3 to_eye = normalize(eye - in_root);
    vec3 right = normalize(vec3(to_eye.z, 0.0, -to_eye.x) + 1e-9);
    mat3 turn = mat3(sign(facing.y) * right, cross(to_eye, right), to_eye);  // half of them are mirrored
#endif
    vec3 offset = in_shape.x * (turn * in_position);
    vec3 ground_normal = normalize(vec3(-in_slope, 1.0).xzy);
    float uphill = max(-dot(ground_normal.xz, normalize(to_light.xz + 1e-9)), 0.0);
    float sunlit = clears_horizon(sqrt(uphill));
    haze = haze_at(in_root);
    vec3 normal = turn * in_normal;
    sunlit *= smoothstep(-0.5, 0.5, dot(normal, to_light)) * in_color.a;
    vec3 light = in_color.a * ambient_light(normal) + (0.3 * in_color.a * in_color.a + 0.85 * sunlit) * canopy_light(normal, normalize(in_root - eye));
    color = in_color.rgb * light * (0.85 + 0.25 * facing.x * vec3(1.0, 0.7, 0.2));
    above_crest = in_root.y + offset.y - in_crest;
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    gl_Position = to_clip(in_root + offset);
}
