#version 330
// Trees, poles and obstacles. One of WOOD, STONE and LEAVES chooses the material.
// They are lit per fragment with HIGH_EFFECTS, and per vertex without.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
in vec3 in_position;
in vec3 in_normal;
in vec4 in_color;  // albedo and translucency
in vec2 in_uv;     // in the bark, or in blocks of masonry; for a leaf, its phase and its size
out vec3 position;
out vec3 normal;
out vec3 color;  // unlit with HIGH_EFFECTS, and lit without
out vec4 fog;
out vec2 uv;

void main() {
    position = in_position;
    normal = in_normal;
    uv = in_uv;
    fog = fog_at(position);
#ifdef HIGH_EFFECTS
    color = in_color.rgb;
#ifdef LEAVES
    // Gusts pass through the crown, and each leaf flutters in them.
    float gust = sin(0.9 * time - 0.35 * position.x + 0.2 * position.y) + 0.5 * sin(2.1 * time - 0.8 * position.z);
    float flutter = 0.12 * (1.0 + 0.5 * gust) * sin(6.0 * time + 40.0 * uv.x);
    position += uv.y * (0.3 * gust * vec3(1.0, 0.3, 0.4) + flutter * normal);
#endif
#else
    vec3 light = ambient_light(normal) + direct_light(normal, in_color.a) * sun_visibility(position, normal);
    color = in_color.rgb * light;
#endif
    gl_Position = to_clip(position);
}
