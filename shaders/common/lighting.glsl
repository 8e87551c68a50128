// What every pass knows about the view and the light. Colours are linear; flock3d/graphics/frame_uniforms.py fills the block,
// and says what the defines mean.
layout(std140) uniform Stage {
    mat4 clip_from_offset;  // from offsets from the eye
    vec3 eye;
    float haze_distance;    // m at which half of a colour is haze
    vec3 to_sun;
    float shadow_strength;
    vec3 to_light;          // the sun, or by night the moon
    float clouds;           // 0 for a clear sky
    vec3 sunlight;
    float time;             // s
    vec3 zenith;
    float night;            // from 0 by day to 1
    vec3 horizon;
    float flat_radius;      // m from the origin, within which the ground is level
    vec3 glow;              // of the sky round the sun
    float hedge_radius;     // m from the origin, within which no bush grows
    vec3 skylight;          // what falls on a surface that faces up
    vec2 viewport;          // pixels
};

// The far end of the depth buffer is kept for the landscape, which so never hides a bird.
const float LANDSCAPE_FROM = 0.98;

vec4 to_clip(vec3 position) {
    vec4 clip = clip_from_offset * vec4(position - eye, 1.0);
    clip.z = (clip.z + clip.w) * (LANDSCAPE_FROM - 0.01) - clip.w;
    return clip;
}

#ifdef SEA
const float BIRD_HAZE = 0.45;

vec3 sky_color(vec3 direction) {
    float near_sun = max(0.5 + 0.5 * dot(direction, to_light), 0.0);
    vec3 water = mix(horizon * exp(1.5 * min(direction.y, 0.0)), zenith, smoothstep(0.0, 0.95, direction.y));
    return water + glow * pow(near_sun, 9.0);
}

float haze_share(float distance) {
    return 1.0 - exp2(-distance / haze_distance);
}
#else
const float BIRD_HAZE = 0.25;  // of what it should be, to keep birds crisp

vec3 sky_color(vec3 direction) {
    float height = max(direction.y, 0.0);
    // Opposite the sun this can round to below zero, where pow is undefined.
    float near_sun = max(0.5 + 0.5 * dot(direction, to_sun), 0.0);
    vec3 color = mix(zenith, horizon, exp(-4.2 * height));
    return color + glow * (pow(near_sun, 5.0) * exp(-5.0 * height) + 0.7 * pow(near_sun, 90.0));
}

float haze_share(float distance) {
    return distance / (distance + haze_distance);
}
#endif

// The colour of the air in front of something, and its share of what is seen.
vec4 haze(vec3 position) {
    vec3 offset = position - eye;
    float distance = max(length(offset), 1e-6);
    return vec4(sky_color(offset / distance), haze_share(distance));
}

vec3 sun_on(vec3 normal, float translucency) {
    float facing = dot(normal, to_light);
    return sunlight * (max(facing, 0.0) + translucency * max(-facing, 0.0));
}

// The sky, and the light that the ground throws back.
vec3 sky_on(vec3 normal) {
    vec3 from_ground = vec3(0.30, 0.30, 0.20) * (skylight + sunlight * max(to_light.y, 0.0));
    return mix(from_ground, skylight, 0.5 + 0.5 * normal.y);
}

vec3 light_on(vec3 normal, float translucency) {
    return sun_on(normal, translucency) + sky_on(normal);
}

// What falls on a creature besides the sun. Scales are mirrors, so a school flashes as it turns.
vec3 sky_on_creature(vec3 normal, vec3 position) {
#ifdef SEA
    vec3 mirrored = reflect(normalize(position - eye), normal);
    return 0.35 * sky_on(normal) + 0.8 * sky_color(mirrored) + 3.0 * sunlight.ggg * pow(max(dot(mirrored, to_light), 0.0), 5.0);
#else
    return sky_on(normal);
#endif
}

// Where the sun's ray through a point meets the ground. A low sun is lifted, or shadows would run off for ever.
vec3 on_ground(vec3 position) {
    return vec3(position.xz - to_light.xz * position.y / max(to_light.y, 0.25), 0.0).xzy;
}

// Tone mapping: linear in the shadows, with a soft shoulder. Gamma is taken as 2 here and in from_texture, since
// a square root is much faster than a power on a software renderer.
vec3 to_display(vec3 color) {
    // Outside a triangle, where multisampling also shades, a colour can overshoot to below zero.
    color = max(color, 0.0);
    return sqrt(color * inversesqrt(0.62 + color * color));
}

vec3 from_texture(vec3 color) {
    return color * color;
}

// Four numbers from 0 to 1, by the PCG hash.
vec4 chances(uvec4 seed) {
    seed = seed * 1664525u + 1013904223u;
    for (int round = 0; round < 2; round++) {
        seed += seed.yzxy * seed.wxyz;
        seed ^= seed >> 16u;
    }
    return vec4(seed >> 8u) / 16777216.0;
}
