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
flat in float gloss;
#endif
out vec4 frag_color;

const vec3 MELANIN_GLOW = vec3(0.045, 0.036, 0.03);  // what even a black feather lets through, which is brown

void main() {
    vec4 texel = sample_base_color(uv);
    if (texel.a * color_scale.a < 0.5) discard;
    vec3 color = texel.rgb * color_scale.rgb + color_offset;
#ifdef HIGH_EFFECTS
    vec3 unit_normal = normalize(normal + 1e-6);
    vec3 to_eye = normalize(eye - position + 1e-7);
    float backlight = feathers.x * max(-dot(unit_normal, to_light), 0.0) * forward_scattering(-to_eye);
    // A wing seen from its edge is all at a grazing angle, but is no outline.
    float rim = rim_light(unit_normal, to_eye) * (1.0 - min(4.0 * feathers.x, 0.9));
    vec3 scattered = feathers.y * (backlight * (MELANIN_GLOW + 0.6 * texel.rgb) + rim);
    vec3 sheen = gloss * feathers.y * sheen_color(texel.rgb);
    scattered += sheen * sun_sheen(unit_normal, to_eye);
    vec3 sunlit = texel.rgb * tint * direct_light(unit_normal, feathers.x) + sunlight * scattered;
    color += sheen * sky_sheen(unit_normal, to_eye);
    color += sunlit * sun_visibility(position, unit_normal);
#endif
    frag_color = vec4(to_target(color), 1.0);
}
