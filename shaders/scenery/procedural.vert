#version 330
// Trees, poles and obstacles. One of WOOD, STONE, LEAVES and SPRAYS chooses the material.
// They are lit per fragment with HIGH_EFFECTS, and per vertex without.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
#include "scenery/material_light.glsl"
in vec3 in_position;
in vec3 in_normal;
in vec4 in_color;  // albedo, and openness to the sky
in vec2 in_uv;     // in the bark, in blocks of masonry, on a spray's card, or along and across a leaf
centroid out vec3 position;
centroid out vec3 normal;
centroid out vec4 color;  // unlit with HIGH_EFFECTS, and lit without
centroid out vec4 haze;
out vec2 uv;

const float LEAF_SWAY = 0.028;  // m, at the tip

void main() {
    position = in_position;
    normal = in_normal;
    color = in_color;
    uv = in_uv;
    haze = haze_at(position);
#ifndef HIGH_EFFECTS
    color.rgb *= material_light(position, normal, color.a, sun_visibility(position, normal));
#elif defined(LEAVES)
    // Gusts pass through the crown, and each leaf flutters in them.
    float gust = sin(0.9 * time - 0.35 * position.x + 0.2 * position.y) + 0.5 * sin(2.1 * time - 0.8 * position.z);
    float flutter = 0.4 * (1.0 + 0.5 * gust) * sin(6.0 * time + 40.0 * dot(normal, vec3(1.0)));
    position += LEAF_SWAY * uv.x * (0.6 * gust * vec3(1.0, 0.3, 0.4) + flutter * normal);
#endif
    gl_Position = to_clip(position);
}
