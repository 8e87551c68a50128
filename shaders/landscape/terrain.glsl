// The terrain's height, colour and fog. Needs frame_uniforms.glsl and lighting.glsl.
uniform sampler2D noise;

#if defined(SEA)
const vec3 LUSH_COLOR = vec3(0.20, 0.24, 0.16);
const vec3 DRY_COLOR = vec3(0.46, 0.43, 0.30);
const float HILL_HEIGHT = 14.0;
const float MAX_TERRAIN_FOG = 1.0;
#elif defined(MARSH)
const vec3 LUSH_COLOR = vec3(0.085, 0.095, 0.030);
const vec3 DRY_COLOR = vec3(0.26, 0.19, 0.075);
const float HILL_HEIGHT = 0.0;
const float MAX_TERRAIN_FOG = 0.42;
#else
const vec3 LUSH_COLOR = vec3(0.062, 0.125, 0.022);
const vec3 DRY_COLOR = vec3(0.170, 0.205, 0.045);
const float HILL_HEIGHT = 46.0;      // m
const float MAX_TERRAIN_FOG = 0.42;  // at the horizon, where the ridges take over
#endif

// Hills rise beyond flat_radius, and sink again before the horizon.
float terrain_height(vec2 xz) {
    float past_flat = length(xz) / flat_radius - 1.0;
    float remoteness = length(xz) / (flat_radius + 1500.0);
    float envelope = smoothstep(0.0, 1.0 + 260.0 / flat_radius, past_flat) * (1.0 - smoothstep(1.0, 2.5, remoteness));
    return HILL_HEIGHT * envelope * smoothstep(0.3, 0.85, textureLod(noise, xz / 2300.0 + 0.21, 2.0).r);
}

// Two channels of low-frequency noise, which vary the ground from field to field.
vec2 ground_noise(vec2 xz) {
    return textureLod(noise, xz / 260.0, 0.0).rg;
}

// Positive where the marsh has reeds, and negative where it has water. `broad` is ground_noise(xz).
float reed_mask(vec2 xz, vec2 broad) {
    return broad.x + 0.25 * broad.y - 0.71 + 0.6 * smoothstep(330.0, 560.0, length(xz));
}

vec3 terrain_albedo(vec2 broad, float dryness) {
    return mix(LUSH_COLOR, DRY_COLOR, clamp(0.5 + 2.0 * (broad.x - 0.5) + dryness, 0.0, 1.0)) * (0.7 + 0.6 * broad.y);
}

// Darker than the sky as the sun sets, because low fog lies in the land's shadow.
vec3 terrain_fog_color(vec3 sky) {
#ifdef SEA
    return sky;
#else
    return sky * mix(vec3(0.22, 0.24, 0.36), vec3(1.0), max(smoothstep(0.0, 0.35, to_sun.y), 0.4 * night));
#endif
}

float terrain_fog_factor(vec3 position) {
    float distance = length(position - eye);
#ifdef SEA
    return fog_factor(distance);
#else
    // Distances are stretched for a low eye, or else the horizon would be a hard edge.
    distance *= clamp(7.0 / eye.y, 1.0, 1.0 + distance / 900.0);
    return MAX_TERRAIN_FOG * distance / (distance + MAX_TERRAIN_FOG * fog_distance);
#endif
}
