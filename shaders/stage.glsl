// What every pass knows about the view and the light. Colours are linear; flock3d/graphics/stage.py fills the block.
layout(std140) uniform Stage {
    mat4 clip_from_offset;  // from offsets from the eye
    vec3 eye;
    float haze_distance;    // m at which half of a colour is haze
    vec3 to_sun;
    float shadow_strength;
    vec3 sunlight;
    float clouds;           // 0 for a clear sky
    vec3 zenith;
    vec3 horizon;
    vec3 glow;              // of the sky round the sun
    vec3 skylight;          // what falls on a surface that faces up
    vec2 viewport;          // pixels
};

const float BIRD_HAZE = 0.25;  // of what it should be, to keep birds crisp

vec4 to_clip(vec3 position) {
    return clip_from_offset * vec4(position - eye, 1.0);
}

vec3 sky_color(vec3 direction) {
    float height = max(direction.y, 0.0);
    // Opposite the sun this can round to below zero, where pow is undefined.
    float near_sun = max(0.5 + 0.5 * dot(direction, to_sun), 0.0);
    vec3 color = mix(zenith, horizon, exp(-4.2 * height));
    return color + glow * (pow(near_sun, 5.0) * exp(-5.0 * height) + 0.7 * pow(near_sun, 90.0));
}

// The colour of the air in front of something, and its share of what is seen.
vec4 haze(vec3 position) {
    vec3 offset = position - eye;
    float distance = max(length(offset), 1e-6);
    return vec4(sky_color(offset / distance), distance / (distance + haze_distance));
}

// The sun, the sky and the light that the ground throws back.
vec3 light_on(vec3 normal, float translucency) {
    float facing = dot(normal, to_sun);
    vec3 from_ground = vec3(0.30, 0.30, 0.20) * (skylight + sunlight * max(to_sun.y, 0.0));
    vec3 direct = sunlight * (max(facing, 0.0) + translucency * max(-facing, 0.0));
    return direct + mix(from_ground, skylight, 0.5 + 0.5 * normal.y);
}

// Where the sun's ray through a point meets the ground. A low sun is lifted, or shadows would run off for ever.
vec3 on_ground(vec3 position) {
    return vec3(position.xz - to_sun.xz * position.y / max(to_sun.y, 0.25), 0.0).xzy;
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
