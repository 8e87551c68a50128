#version 330
#include "common/lighting.glsl"
#include "common/shadows.glsl"
#include "common/base_color.glsl"
in vec2 uv;
in vec4 on_plumage;
in vec3 added;
#ifdef LAVISH
in vec3 position;
in vec3 normal;
in vec3 in_sun;
in float gloss;
#endif
out vec4 pixel;

void main() {
    vec4 texel = picture_at(uv);
    if (texel.a * on_plumage.a < 0.5) discard;
    vec3 color = texel.rgb * on_plumage.rgb + added;
#ifdef LAVISH
    vec3 facing = normalize(normal), halfway = normalize(normalize(eye - position) + to_light);
    float sheen = 0.05 * gloss * pow(max(dot(facing, halfway), 0.0), 14.0) * step(0.0, dot(facing, to_light));
    color += (texel.rgb * in_sun + sheen * sunlight) * sun_share(position, facing);
#endif
    pixel = vec4(to_display(color), 1.0);
}
