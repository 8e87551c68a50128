#version 330
#include "generated/frame_uniforms.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
#include "scenery/material_light.glsl"
uniform sampler2D noise;
#include "scenery/bark.glsl"
#include "scenery/leaf.glsl"
uniform sampler2D base_color;  // a spray of leaves
centroid in vec3 position;
centroid in vec3 normal;
centroid in vec4 color;
centroid in vec4 haze;
in vec2 uv;
out vec4 frag_color;

// Bump mapping by screen-space derivatives. `height` is in metres.
vec3 bump_normal(vec3 unit_normal, float height) {
    vec3 right = dFdx(position);
    vec3 up = dFdy(position);
    vec3 x_axis = cross(up, unit_normal);
    vec3 y_axis = cross(unit_normal, right);
    float area = dot(right, x_axis);
    vec3 gradient = sign(area) * (dFdx(height) * x_axis + dFdy(height) * y_axis);
    return normalize(abs(area) * unit_normal - gradient + 1e-20 * unit_normal);
}

vec4 triplanar_noise(vec3 point, vec3 unit_normal) {
    vec3 weights = unit_normal * unit_normal * unit_normal * unit_normal;
    mat3x4 samples = mat3x4(texture(noise, point.yz), texture(noise, point.zx), texture(noise, point.xy));
    return samples * weights / dot(weights, vec3(1.0));
}

// The blocks of a pillar: x is 1 in a joint and 0 away from it, and y is the block's own shade. A sphere has none.
vec2 masonry() {
    float course = floor(uv.y);
    float along = uv.x + 0.5 * course;
    vec2 from_joint = (0.5 - abs(fract(vec2(along, uv.y)) - 0.5)) * vec2(2.0, 1.0);
    float pixel_size = length(fwidth(uv));
    float joint = 1.0 - smoothstep(0.0, 0.05 + pixel_size, min(from_joint.x, from_joint.y));
    float shade = fract(37.7 * sin(floor(along) * 1.7 + course * 9.1)) - 0.5;
    return vec2(joint / (1.0 + 12.0 * pixel_size), shade) * step(1e-4, uv.y);
}

void main() {
    vec3 unit_normal = normalize(normal);
    vec3 tint = vec3(1.0);
    float opacity = 1.0;
    float occlusion = 1.0;  // the share of the sky's light that reaches into a furrow
#if defined(STONE) && defined(HIGH_EFFECTS)
    vec4 broad = triplanar_noise(position / 23.0, unit_normal);
    vec4 fine = triplanar_noise(position / 4.3, unit_normal);
    vec2 blocks = masonry();
    float crack = 1.0 - smoothstep(0.0, 0.004 + fwidth(broad.r), abs(broad.r - 0.52));
    float dampness = 0.6 * broad.g + 0.4 * fine.g + 0.07 * unit_normal.y + 0.1 * exp(-0.6 * position.y);
    float lichen = smoothstep(0.56, 0.66, dampness);
    tint = mix(vec3(0.9, 0.95, 1.05), vec3(1.15, 1.0, 0.82), clamp(3.0 * broad.r - 1.0, 0.0, 1.0));
    tint = mix(tint, vec3(0.55, 0.68, 0.3), 0.8 * lichen) * (0.25 + 0.8 * fine.g + 0.7 * fine.b);
    tint *= (1.0 + 0.35 * blocks.y) * (1.0 - 0.6 * blocks.x) * (1.0 - 0.35 * crack * step(0.5, broad.g));
    unit_normal = bump_normal(unit_normal, 0.22 * broad.g + 0.04 * fine.g - 0.03 * blocks.x);
#elif defined(STONE)
    vec2 blocks = masonry();
    float mottle = texture(noise, position * mat2x3(0.05, -0.015, 0.035, 0.02, 0.055, -0.04)).g;
    tint *= (0.3 + 1.4 * mottle) * (1.0 + 0.35 * blocks.y - 0.6 * blocks.x);
#elif defined(WOOD) && defined(HIGH_EFFECTS)
    tint = shade_bark(position, uv, unit_normal, occlusion);
#elif defined(WOOD)
    tint *= 0.05 + 1.25 * texture(noise, uv).g;
#elif defined(LEAVES) && defined(HIGH_EFFECTS)
    vec3 face = normalize(cross(dFdx(position), dFdy(position)) + 1e-20);
    vec3 curled = bump_normal(face, leaf_relief(uv, normal.xz));
    unit_normal = normalize(unit_normal + 0.8 * sign(dot(face, unit_normal)) * (curled - face));
    tint = shade_leaf(uv, normal.xz);
#elif defined(SPRAYS)
    vec4 texel = texture(base_color, vec2(uv.x, 1.0 - uv.y), -0.5);
    // Blending softens the edges. The cards are not sorted, so the faintest part must not write its depth.
    if (texel.a < 0.2) discard;
    opacity = min(1.35 * texel.a, 1.0);
    tint = 1.3 * texel.rgb;  // a card has none of the shade that its leaves cast on one another
#endif
#if defined(WOOD) || defined(STONE)
    // After the texture lookups, because a discard leaves the derivatives that choose the mipmap undefined.
    if (position.y < 0.0) discard;
#endif
#ifdef HIGH_EFFECTS
    float sunlit = sun_visibility(position, normalize(normal));
    tint *= material_light(position, unit_normal, color.a * occlusion, sunlit);
#endif
    vec3 radiance = color.rgb * tint;
#if defined(LEAVES) && defined(HIGH_EFFECTS)
    radiance += leaf_gloss(position, curled, color.a, sunlit);
#endif
    frag_color = vec4(to_target(mix(radiance, haze.rgb, haze.a)), opacity);
}
