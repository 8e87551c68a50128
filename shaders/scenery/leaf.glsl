// One leaf. Its coordinates go along it from 0 to 1, and across it from its midrib. Needs lighting.glsl and `noise`.

// A factor on its colour. Close up, it is trimmed to a toothed oval, and has a midrib, veins and blemishes.
vec3 shade_leaf(vec3 position, vec2 uv) {
    float closeness = 1.0 - smoothstep(0.03, 0.09, length(fwidth(uv)));
    vec4 mottle = texture(noise, 0.22 * uv + 1.7 * position.xz + position.y);
    float across = abs(uv.y);
    float vein_phase = fract(7.0 * (uv.x - 1.3 * across + 1.4 * across * across) + 0.25 * sign(uv.y));
    float half_width = 0.29 * sin(3.1416 * sqrt(clamp(uv.x, 0.0, 1.0)) * (0.72 + 0.28 * uv.x)) + 0.014 * vein_phase;
    if (closeness > 0.5 && across > half_width) discard;
    float vein = max(1.0 - across / (0.018 - 0.01 * uv.x), 0.45 - 7.0 * abs(vein_phase - 0.5));
    vec3 detail = vec3(0.7, 0.45, 0.4) * max(vein, 0.0) + 1.3 * (mottle.g - 0.5) + 0.5 * (mottle.b - 0.5);
    detail += vec3(0.3, -0.35, -0.2) * smoothstep(0.72, 0.78, mottle.g + 0.25 * across);
    return 1.0 + closeness * detail;
}

// The waxy upper face mirrors the sky, which is what makes a real crown sparkle with grey.
vec3 leaf_gloss(vec3 position) {
    vec3 ray = normalize(position - eye);
    vec3 face = normalize(cross(dFdx(position), dFdy(position)) + 1e-20);
    vec3 reflected = reflect(ray, face);
    float grazing = 1.0 - abs(dot(face, ray));
    float fresnel = 0.04 + 0.16 * grazing * grazing * grazing;
    return fresnel * smoothstep(-0.2, 0.5, reflected.y) * ambient_light(reflected);
}
