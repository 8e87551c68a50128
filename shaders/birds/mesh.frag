#version 330
#include "generated/frame_uniforms.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
#include "common/base_color.glsl"
#include "birds/plumage.glsl"
in vec2 uv;
centroid in vec4 color_scale;
centroid in vec3 color_offset;
#ifdef HIGH_EFFECTS
centroid in vec3 position;
centroid in vec3 normal;
centroid in vec3 tint;
centroid in vec2 feathers;
#endif
out vec4 frag_color;

const vec3 MELANIN_GLOW = vec3(0.075, 0.058, 0.045);  // what even a black feather lets through, which is brown

void main() {
    vec4 texel = sample_base_color(uv);
    if (texel.a * color_scale.a < 0.5) discard;
    vec3 color = texel.rgb * color_scale.rgb + color_offset;
#ifdef HIGH_EFFECTS
    vec3 unit_normal = normalize(normal + 1e-6);
    vec3 to_eye = normalize(eye - position + 1e-7);
    float backlight = feathers.x * max(-dot(unit_normal, to_light), 0.0) * forward_scattering(-to_eye);
    vec3 scattered = feathers.y * (backlight * (MELANIN_GLOW + texel.rgb) + rim_light(unit_normal, to_eye));
    vec3 sunlit = texel.rgb * tint * direct_light(unit_normal, feathers.x) + sunlight * scattered;
    color += sunlit * sun_visibility(position, unit_normal);
#endif
    frag_color = vec4(to_target(color), 1.0);
}
