// The sun and the clouds, for the sky and for its reflection in water.
// Needs frame_uniforms.glsl and the `noise` sampler.

// By night it is the moon. `cos_radius` is the cosine of its angular radius.
vec3 sun_disc(vec3 ray, float cos_radius) {
    float coverage = smoothstep(cos_radius - 0.0001, mix(1.0, cos_radius, 0.99), dot(ray, to_light));
    float intensity = coverage * 0.00008 / (1.0 - cos_radius);
    return (sunlight * (3.0 + 14.0 * night) + 12.0 * sun_glow) * intensity;
}

vec3 add_clouds(vec3 sky, vec3 ray) {
    vec2 drift = vec2(0.0);
#ifdef HIGH_EFFECTS
    drift.x = -0.0004 * time;
#endif
    // The second channel is the first with an offset, so their difference shades the cloud.
    vec2 density = texture(noise, vec2(0.13, 0.17) * ray.xz / (ray.y + 0.13) + 0.37 + drift).ra;
    float shape = smoothstep(0.0, 0.24, density.x - 0.76 + 0.38 * cloud_cover);
    float opacity = min(4.0 * cloud_cover, 0.75) * shape * smoothstep(0.0, 0.16, ray.y);
    vec3 cloud = 0.55 * min(sky, 1.5) + 0.42 * sunlight * (1.0 - 0.8 * night) + 0.35 * sun_glow + 0.12 * skylight;
    return mix(sky, cloud * (1.0 + 1.6 * (density.y - density.x)), opacity);
}
