// The sky, haze and diffuse light, as linear radiance. Needs frame_uniforms.glsl.
uniform sampler2D sky_table;

const vec3 HAZE_SPECTRUM = vec3(0.75, 0.95, 1.35);

// Without clouds or the sun. Under water it is the water's colour.
vec3 sky_color(vec3 ray) {
    float azimuth_cosine = dot(normalize(ray.xz + 1e-9), sun_bearing);
    vec2 uv = vec2(sqrt(max(0.5 - 0.5 * azimuth_cosine, 0.0)), 0.5 + 0.5 * sign(ray.y) * sqrt(abs(ray.y)));
    return textureLod(sky_table, uv, 0.0).rgb;
}

// What haze tends to along a ray. Nearby it is lit by the whole sky, and far off it joins the horizon.
vec3 haze_color(vec3 ray, float transmittance) {
#ifdef SEA
    return sky_color(ray);
#else
    return mix(sky_color(vec3(ray.x, 0.05, ray.z)), haze_light, 0.1 + 0.5 * transmittance);
#endif
}

// The colour (rgb) and opacity (a) of the haze between the eye and a point. `thickness` is a factor on its density.
vec4 haze_at(vec3 position, float thickness) {
    vec3 offset = position - eye;
    float distance = max(length(offset), 1e-6);
    float transmittance = exp(-thickness * haze_density * distance);
    vec3 color = haze_color(offset / distance, transmittance);
#ifndef SEA
    color *= mix(vec3(1.0), HAZE_SPECTRUM, transmittance);  // thin haze is bluer
#endif
    return vec4(color, 1.0 - transmittance);
}

vec4 haze_at(vec3 position) {
    return haze_at(position, 1.0);
}

// The light of the sky and of the ground on a surface.
vec3 ambient_light(vec3 normal) {
    return max((ambient * vec4(normal, 1.0)).rgb, 0.0);
}

// Lambertian sunlight, plus what shines through a thin surface from behind.
vec3 direct_light(vec3 normal, float translucency) {
    float cosine = dot(normal, to_light);
    return sunlight * (max(cosine, 0.0) + translucency * max(-cosine, 0.0));
}

// From 0 with the sun behind the eye to 1 looking into it, and peaked there.
float forward_scattering(vec3 ray) {
    float toward_sun = 0.5 + 0.5 * dot(ray, to_light);
    float squared = toward_sun * toward_sun;
    return squared * squared * squared;
}

// Sunlight on foliage or grass, whose leaves face all ways about `normal`, and glow when the sun is behind them.
vec3 canopy_light(vec3 normal, vec3 ray) {
    float wrapped = clamp(0.3 + 0.7 * dot(normal, to_light), 0.0, 1.0);
    float hot_spot = 0.45 * forward_scattering(-ray);  // with the sun behind the eye, each leaf hides its own shadow
    return sunlight * wrapped * (0.85 + hot_spot + vec3(1.05, 1.1, 0.9) * forward_scattering(ray));
}

// From 0 to 1 as the light rises over a skyline, which is given as the square root of its elevation's sine.
float clears_horizon(float horizon) {
    return smoothstep(-0.07, 0.05, sqrt(max(to_light.y, 0.0)) - horizon);
}

// The share of the light on level ground that is left in the sun's shadow.
vec3 shadow_transmittance() {
    vec3 up = vec3(0.0, 1.0, 0.0);
    return ambient_light(up) / (ambient_light(up) + canopy_light(up, up) + 1e-6);
}
