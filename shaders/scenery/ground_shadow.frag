#version 330
// A factor on the ground's colour: the scenery's shadow, and its contact shade.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
in vec3 position;
flat in vec3 sky_share;
out vec4 frag_color;

void main() {
#ifdef HIGH_EFFECTS
    float sunlit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        float along = 0.25 * (float(tap) - 1.5 + 255.0 * dither(gl_FragCoord.xy));
        sunlit += 0.25 * ground_visibility(position, vec2(along, fract(2.6 * along) - 0.5));
    }
#else
    float sunlit = ground_visibility(position, vec2(0.0));
#endif
    vec3 light = sky_share * sky_visibility(position.xz) + (1.0 - sky_share) * sunlit;
    float strength = on_level_ground(position) * exp(-haze_density * distance(position, eye));
    frag_color = vec4(target_transmittance(mix(vec3(1.0), light, strength)), 1.0);
}
