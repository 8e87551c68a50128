// One leaf. Its coordinates go along it from 0 to 1, and across it from its midrib. Needs lighting.glsl and `noise`.
// A `seed` is its own place in the noise.

// From 0 while it is a few pixels long to 1 when its veins show.
float leaf_closeness(vec2 uv) {
    return 1.0 - smoothstep(0.03, 0.09, length(fwidth(uv)));
}

// From 0 to 1 between one side vein and the next.
float vein_phase_at(vec2 uv) {
    float across = abs(uv.y);
    return fract(7.0 * (uv.x - 1.3 * across + 1.4 * across * across) + 0.25 * sign(uv.y));
}

// Its height, m: each half is cupped, and puckered between the veins.
float leaf_relief(vec2 uv, vec2 seed) {
    float pleat = vein_phase_at(uv) - 0.5;
    float pucker = texture(noise, 0.1 * uv + seed).r;
    float cup = abs(uv.y) * (0.6 - 2.0 * abs(uv.y)) - 0.3 * (uv.x - 0.5) * (uv.x - 0.5);
    return 0.06 * (cup + leaf_closeness(uv) * (0.18 * pucker + 0.025 * pleat * pleat));
}

// A factor on its colour. Close up, it is trimmed to a toothed oval, and has a midrib, veins and blemishes.
vec3 shade_leaf(vec2 uv, vec2 seed) {
    float closeness = leaf_closeness(uv);
    vec3 mottle = texture(noise, 0.2 * uv + seed).rgb;
    float across = abs(uv.y);
    float vein_phase = vein_phase_at(uv);
    float half_width = 0.29 * sin(3.1416 * sqrt(clamp(uv.x, 0.0, 1.0)) * (0.72 + 0.28 * uv.x)) + 0.014 * vein_phase;
    half_width -= 0.9 * max(texture(noise, (0.2 * uv + seed).yx).r - 0.62, 0.0);  // eaten away
    if (closeness > 0.5 && across > half_width) discard;
    float vein = max(1.0 - across / (0.018 - 0.01 * uv.x), 0.45 - 7.0 * abs(vein_phase - 0.5));
    vec3 detail = vec3(0.7, 0.45, 0.4) * max(vein, 0.0) + 1.3 * (mottle.g - 0.5) + 0.5 * (mottle.b - 0.5);
    detail += vec3(0.3, -0.35, -0.2) * smoothstep(0.72, 0.78, mottle.g + 0.25 * across);
    return 1.0 + closeness * detail;
}

// Its wax mirrors the sky and the sun, which is what makes a real crown sparkle.
vec3 leaf_gloss(vec3 position, vec3 normal, float openness, float sunlit) {
    vec3 ray = normalize(position - eye);
    vec3 reflected = reflect(ray, normal);
    float grazing = 1.0 - abs(dot(normal, ray));
    float fresnel = 0.05 + 0.16 * grazing * grazing * grazing;
    vec3 sky = openness * smoothstep(-0.2, 0.5, reflected.y) * ambient_light(reflected);
    return fresnel * (sky + 3.0 * sunlit * sunlight * pow(max(dot(reflected, to_light), 0.0), 24.0));
}
