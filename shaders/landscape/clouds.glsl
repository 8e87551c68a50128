// What is in the sky, for the sky itself and for the water that mirrors it.

// `edge` is the cosine of its radius. By night it is the moon.
vec3 sun_disc(vec3 ray, float edge) {
    float disc = smoothstep(edge - 0.0001, mix(1.0, edge, 0.99), dot(ray, to_light)) * 0.00008 / (1.0 - edge);
    return (sunlight * (3.0 + 14.0 * night) + 12.0 * glow) * disc;
}

vec3 with_clouds(vec3 color, vec3 ray) {
    vec2 drift = vec2(0.0);
#ifdef LAVISH
    drift.x = -0.0004 * time;
#endif
    vec2 density = texture(noise, vec2(0.13, 0.17) * ray.xz / (ray.y + 0.13) + 0.37 + drift).ra;
    float cover = min(4.0 * clouds, 0.75) * smoothstep(0.0, 0.24, density.x - 0.76 + 0.38 * clouds) * smoothstep(0.0, 0.16, ray.y);
    vec3 cloud = 0.55 * min(color, 1.5) + 0.42 * sunlight * (1.0 - 0.8 * night) + 0.35 * glow + 0.12 * skylight;
    return mix(color, cloud * (1.0 + 1.6 * (density.y - density.x)), cover);
}
