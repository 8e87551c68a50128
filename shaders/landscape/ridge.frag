#version 330
#include "generated/frame_uniforms.glsl"
#include "common/lighting.glsl"
#include "landscape/terrain.glsl"
in vec3 direction;
in vec3 sky;
in float ridge_fog;
in float ridge_height;
out vec4 frag_color;

const vec3 FOREST_COLOR = vec3(0.025, 0.060, 0.040);

void main() {
    // Fog gathers at the foot of each ridge, which also hides where the terrain ends.
    float foot = 1.0 - smoothstep(0.0, 0.012, direction.y);
    vec3 land = mix(FOREST_COLOR, 0.5 * (LUSH_COLOR + DRY_COLOR), foot) * unshadowed_light(vec3(0.0, 1.0, 0.0), 0.0);
    vec3 fog_color = mix(terrain_fog_color(sky), sky, ridge_fog * ridge_fog * (1.0 - foot));
    fog_color *= mix(vec3(0.8, 0.9, 1.0), vec3(1.0), foot);
    vec3 color = tone_map(mix(land, fog_color, mix(ridge_fog, MAX_TERRAIN_FOG, foot * foot)));
    // The crest fades over its last pixel, so it is smooth without multisampling.
    frag_color = vec4(color, clamp((1.0 - ridge_height) / max(fwidth(ridge_height), 1e-6), 0.0, 1.0));
}
