#version 330
#include "common/lighting.glsl"
#include "common/shadows.glsl"
uniform sampler2D noise;
in vec3 position;
in vec3 normal;
in vec3 color;
in vec4 mist;
in vec2 grain;
out vec4 pixel;

// The normal of the surface if it were raised by so many metres here.
vec3 bumped(vec3 facing, float height) {
    vec3 right = dFdx(position), up = dFdy(position), first = cross(up, facing), second = cross(facing, right);
    float area = dot(right, first);
    return normalize(abs(area) * facing - sign(area) * (dFdx(height) * first + dFdy(height) * second) + 1e-20 * facing);
}

// Cast on from three sides, so that it is nowhere stretched.
vec4 solid_noise(vec3 place, vec3 facing) {
    vec3 shares = facing * facing * facing * facing;
    return mat3x4(texture(noise, place.yz), texture(noise, place.zx), texture(noise, place.xy)) * shares / dot(shares, vec3(1.0));
}

// How near a pillar's surface is to a joint between its blocks, from 0 to 1; and the block's own shade.
vec2 masonry() {
    float course = floor(grain.y), along = grain.x + 0.5 * course;
    vec2 from_joint = (0.5 - abs(fract(vec2(along, grain.y)) - 0.5)) * vec2(2.0, 1.0);
    float blur = length(fwidth(grain)), joint = 1.0 - smoothstep(0.0, 0.05 + blur, min(from_joint.x, from_joint.y));
    return vec2(joint / (1.0 + 12.0 * blur), fract(37.7 * sin(floor(along) * 1.7 + course * 9.1)) - 0.5) * step(1e-4, grain.y);
}

void main() {
    vec3 facing = normalize(normal), tone = vec3(1.0);
#if defined(STONE) && defined(LAVISH)
    vec4 broad = solid_noise(position / 23.0, facing), fine = solid_noise(position / 4.3, facing);
    vec2 blocks = masonry();
    float crack = 1.0 - smoothstep(0.0, 0.004 + fwidth(broad.r), abs(broad.r - 0.52));
    float lichen = smoothstep(0.56, 0.66, 0.6 * broad.g + 0.4 * fine.g + 0.07 * facing.y + 0.1 * exp(-0.6 * position.y));
    tone = mix(vec3(0.9, 0.95, 1.05), vec3(1.15, 1.0, 0.82), clamp(3.0 * broad.r - 1.0, 0.0, 1.0));
    tone = mix(tone, vec3(0.55, 0.68, 0.3), 0.8 * lichen) * (0.25 + 0.8 * fine.g + 0.7 * fine.b);
    tone *= (1.0 + 0.35 * blocks.y) * (1.0 - 0.6 * blocks.x) * (1.0 - 0.35 * crack * step(0.5, broad.g));
    facing = bumped(facing, 0.22 * broad.g + 0.04 * fine.g - 0.03 * blocks.x);
#elif defined(STONE)
    vec2 blocks = masonry();
    tone *= (0.3 + 1.4 * texture(noise, position * mat2x3(0.05, -0.015, 0.035, 0.02, 0.055, -0.04)).g) * (1.0 + 0.35 * blocks.y - 0.6 * blocks.x);
#elif defined(WOOD) && defined(LAVISH)
    // Furrows run along a limb, and part and meet.
    vec4 broad = texture(noise, grain * vec2(1.0, 0.9)), fine = texture(noise, grain * vec2(2.0, 7.0));
    float ridge = smoothstep(0.0, 0.13, abs(broad.g - 0.5));
    tone = mix(vec3(0.5, 0.46, 0.42), vec3(1.2, 1.25, 1.3), ridge) * (0.35 + 1.3 * fine.b);
    tone = mix(tone, tone * vec3(0.8, 1.25, 0.7), smoothstep(0.55, 0.7, fine.r));
    facing = bumped(facing, 0.012 * ridge);
#elif defined(WOOD)
    tone *= 0.1 + 1.8 * texture(noise, grain).g;
#endif
#ifndef LEAVES
    // Last, since after a discard the derivatives that choose the mipmap are undefined.
    if (position.y < 0.0) discard;
#endif
#if defined(LAVISH) && defined(LEAVES)
    // Light that other leaves let through and throw back keeps the shade green.
    tone = sky_on(facing) + sunlight * vec3(0.07, 0.1, 0.02) + (sun_on(facing, 0.6) + 0.2 * sunlight) * sun_share(position, facing);
#elif defined(LAVISH)
    tone *= sky_on(facing) + sun_on(facing, 0.0) * sun_share(position, normalize(normal));
#endif
    pixel = vec4(to_display(mix(color * tone, mist.rgb, mist.a)), 1.0);
}
