// Shadow map lookups. One map holds the scenery; the other, at high quality, the birds near the camera's target.
// Needs frame_uniforms.glsl and shadow_uniforms.glsl.
uniform sampler2DShadow scenery_map;
uniform sampler2DShadow bird_map;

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
