#version 330
#include "common/lighting.glsl"
#include "common/shadows.glsl"
#include "birds/instance.glsl"
#include "birds/pose.glsl"
uniform bool two_sided;
uniform float translucency;  // of its wings
in vec2 in_uv;
in vec4 in_color;
out vec2 uv;
out vec4 on_plumage;  // multiplies the texture
out vec3 added;
#ifdef LAVISH
out vec3 position;
out vec3 normal;
out vec3 in_sun;      // what the sun adds to on_plumage, where it reaches
out float gloss;
#endif

void main() {
    Bird bird = this_bird();
#ifndef LAVISH
    vec3 position, normal;
#endif
    pose(bird, position, normal);
    float thin = translucency * smoothstep(0.07, 0.12, abs(position.x));
    position = placed(bird, position);
    normal = normalize(bird.turn * normal + 1e-6);
    if (two_sided && dot(normal, eye - position) < 0.0) normal = -normal;
    vec4 mist = haze(position) * vec4(1.0, 1.0, 1.0, BIRD_HAZE);
    float seen = (1.0 - mist.a) * (1.0 - bird.paint.a);
    vec3 tint = in_color.rgb * bird.paint.rgb * seen, sky = sky_on_creature(normal, position);
#ifdef LAVISH
    on_plumage = vec4(tint * sky, in_color.a);
    in_sun = tint * sun_on(normal, thin);
    gloss = seen;
#else
    on_plumage = vec4(tint * (sky + sun_on(normal, thin) * sun_share(position, normal)), in_color.a);
#endif
    // Paint stands for a number, so it is shaded only a little, and alike at any hour.
    added = mix(mist.rgb * mist.a, bird.paint.rgb * (0.68 + 0.22 * normal.y), bird.paint.a);
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    gl_Position = to_clip(position);
}
