// The lie and the colours of the land.
uniform sampler2D noise;

#if defined(SEA)
const vec3 LUSH = vec3(0.20, 0.24, 0.16), DRY = vec3(0.46, 0.43, 0.30);
const float HILLS = 14.0, MOST_HAZE = 1.0;
#elif defined(MARSH)
const vec3 LUSH = vec3(0.085, 0.095, 0.030), DRY = vec3(0.26, 0.19, 0.075);
const float HILLS = 0.0, MOST_HAZE = 0.42;
#else
const vec3 LUSH = vec3(0.062, 0.125, 0.022), DRY = vec3(0.170, 0.205, 0.045);
const float HILLS = 46.0;      // m
const float MOST_HAZE = 0.42;  // of the ground at the horizon, where the far ridges take over
#endif
const vec3 WOODS = vec3(0.025, 0.060, 0.040);

float height_of_land(vec2 place) {
    float out_by = length(place) / flat_radius - 1.0, far = length(place) / (flat_radius + 1500.0);
    float rise = smoothstep(0.0, 1.0 + 260.0 / flat_radius, out_by) * (1.0 - smoothstep(1.0, 2.5, far));
    return HILLS * rise * smoothstep(0.3, 0.85, textureLod(noise, place / 2300.0 + 0.21, 2.0).r);
}

// Above 0 there are reeds, and below it water.
float reedbed(vec2 place, vec2 fields) {
    return fields.x + 0.25 * fields.y - 0.71 + 0.6 * smoothstep(330.0, 560.0, length(place));
}

vec2 fields_at(vec2 place) {
    return textureLod(noise, place / 260.0, 0.0).rg;
}

vec3 color_of_land(vec2 fields, float drier) {
    return mix(LUSH, DRY, clamp(0.5 + 2.0 * (fields.x - 0.5) + drier, 0.0, 1.0)) * (0.7 + 0.6 * fields.y);
}

// Low mist lies in the shadow of the land as the sun sets.
vec3 ground_mist(vec3 air) {
#ifdef SEA
    return air;
#else
    return air * mix(vec3(0.22, 0.24, 0.36), vec3(1.0), max(smoothstep(0.0, 0.35, to_sun.y), 0.4 * night));
#endif
}

float land_haze(vec3 position) {
    float distance = length(position - eye);
#ifdef SEA
    return haze_share(distance);
#else
    // Haze is reckoned as from some height, or from the ground the horizon would be a hard edge.
    distance *= clamp(7.0 / eye.y, 1.0, 1.0 + distance / 900.0);
    return MOST_HAZE * distance / (distance + MOST_HAZE * haze_distance);
#endif
}

vec4 to_landscape_clip(vec3 position) {
    vec4 clip = clip_from_offset * vec4(position - eye, 1.0);
    float depth = LANDSCAPE_FROM + (1.0 - LANDSCAPE_FROM) * length(position.xz) / (length(position.xz) + 10.0 * flat_radius);
    clip.z = (2.0 * depth - 1.0) * clip.w;
    return clip;
}
