#version 330
#include "generated/frame_uniforms.glsl"
#include "common/lighting.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
#include "common/base_color.glsl"
in vec2 uv;
in vec4 color_scale;
in vec3 color_offset;
#ifdef HIGH_EFFECTS
in vec3 position;
in vec3 normal;
in vec3 sun_scale;
in float gloss;
#endif
out vec4 frag_color;

void main() {
    vec4 texel = sample_base_color(uv);
    if (texel.a * color_scale.a < 0.5) discard;
    vec3 color = texel.rgb * color_scale.rgb + color_offset;
#ifdef HIGH_EFFECTS
    vec3 unit_normal = normalize(normal);
    vec3 halfway = normalize(normalize(eye - position) + to_light);
    float faces_light = step(0.0, dot(unit_normal, to_light));
    float specular = 0.05 * gloss * pow(max(dot(unit_normal, halfway), 0.0), 14.0) * faces_light;
    color += (texel.rgb * sun_scale + specular * sunlight) * sun_visibility(position, unit_normal);
#endif
    frag_color = vec4(tone_map(color), 1.0);
}
