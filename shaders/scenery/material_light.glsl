// The light on procedural scenery. Needs lighting.glsl.

// `openness` is the share of the sky's light that arrives, and `sunlit` that of the sun's.
vec3 material_light(vec3 position, vec3 normal, float openness, float sunlit) {
#if defined(LEAVES) || defined(SPRAYS)
    vec3 ray = normalize(position - eye);
    // A leaf passes on much of the light that falls on its back, and its neighbours keep the shade green.
    vec3 through = vec3(1.0, 1.05, 0.35) * max(-dot(normal, to_light), 0.0) * (0.15 + 1.3 * forward_scattering(ray));
    vec3 scattered = sunlight * vec3(0.07, 0.08, 0.015) * (0.5 + forward_scattering(ray));
    scattered += vec3(0.42, 0.48, 0.16) * ambient_light(ray);
    return openness * (ambient_light(normal) + scattered) + sunlit * (canopy_light(normal, ray) + sunlight * through);
#else
    // Rough bark and stone catch the sun a little way round their edge.
    float wrapped = max(dot(normal, to_light) + 0.15, 0.0) / 1.15;
    return openness * 1.25 * ambient_light(normal) + sunlit * sunlight * wrapped;
#endif
}
