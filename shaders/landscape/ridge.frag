#version 330
#include "common/lighting.glsl"
#include "landscape/terrain.glsl"
in vec3 direction;
in vec3 air;
in float hill_haze;
in float rise;
out vec4 pixel;

void main() {
    // Mist gathers at the foot of each ridge, which also hides where the ground ends.
    float foot = 1.0 - smoothstep(0.0, 0.012, direction.y);
    vec3 land = mix(WOODS, 0.5 * (LUSH + DRY), foot) * light_on(vec3(0.0, 1.0, 0.0), 0.0);
    vec3 mist = mix(ground_mist(air), air, hill_haze * hill_haze * (1.0 - foot)) * mix(vec3(0.8, 0.9, 1.0), vec3(1.0), foot);
    pixel = vec4(to_display(mix(land, mist, mix(hill_haze, MOST_HAZE, foot * foot))), 1.0);
    // The ridge fades over its last pixel, so it is smooth without multisampling.
    pixel.a = clamp((1.0 - rise) / max(fwidth(rise), 1e-6), 0.0, 1.0);
}
