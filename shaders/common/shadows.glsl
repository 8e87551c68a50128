// Shadow map lookups. One map holds the scenery; the other, at high quality, the birds near the camera's target.
// Needs frame_uniforms.glsl and shadow_uniforms.glsl.
uniform sampler2DShadow scenery_map;
uniform sampler2DShadow bird_map;
uniform sampler2D contact_shade;

// From 0 in shadow to 1 in light. Shadows fade out at the map's border.
float sample_shadow_map(sampler2DShadow map, mat4 to_map, vec3 position, float filter_width) {
    vec3 coords = (to_map * vec4(position, 1.0)).xyz;
    coords.z = min(coords.z, 1.0);
#ifdef HIGH_EFFECTS
    // Percentage-closer filtering on a rotated grid.
    float visibility = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 corner = vec2(tap & 1, tap >> 1) - 0.5;
        vec2 offset = filter_width * mat2(1.5, 0.7, -0.7, 1.5) * corner;
        visibility += 0.25 * textureLod(map, coords + vec3(offset, 0.0), 0.0);
    }
#else
    float visibility = textureLod(map, coords, 0.0);
#endif
    vec2 from_center = abs(coords.xy - 0.5);
    return mix(visibility, 1.0, smoothstep(0.48, 0.5, max(from_center.x, from_center.y)));
}

// `bias` moves the lookup off the surface, in texels, which avoids shadow acne.
float scenery_visibility(vec3 position, vec3 bias) {
#ifdef SCENERY_SHADOWS
    return sample_shadow_map(scenery_map, to_scenery_map, position + scenery_texel_size * bias, scenery_filter_width);
#else
    return 1.0;
#endif
}

// The same for the ground, with a penumbra that widens away from the scenery. `jitter` is from -0.5 to 0.5.
float ground_visibility(vec3 position, vec2 jitter) {
    float from_scenery = distance(position.xz, contact_shade_corner + 0.5 * contact_shade_size);
    vec2 across = normalize(vec2(-to_light.z, to_light.x) + 1e-6);
    vec3 offset = (0.1 + 0.022 * from_scenery) * vec3(jitter.x * across, jitter.y + 0.5).xzy;
    return 0.12 + 0.88 * scenery_visibility(position + offset, to_light);
}

// The fraction of the sky's light that the scenery leaves a point of the ground.
float sky_visibility(vec2 xz) {
#ifdef SCENERY_SHADOWS
    return textureLod(contact_shade, (xz - contact_shade_corner) / contact_shade_size, 0.0).r;
#else
    return 1.0;
#endif
}

// The fraction of the sunlight that reaches a surface.
float sun_visibility(vec3 position, vec3 normal) {
    vec3 bias = (dot(normal, to_light) < 0.0 ? -2.0 : 2.0) * normal + to_light;
    float visibility = scenery_visibility(position, bias);
#ifdef HIGH_EFFECTS
    vec3 biased = position + bird_texel_size * bias;
    visibility *= 0.1 + 0.9 * sample_shadow_map(bird_map, to_bird_map, biased, bird_filter_width);
#endif
    return visibility;
}
