// Sky colour, fog, diffuse lighting and tone mapping. Colours are linear. Needs frame_uniforms.glsl.

#ifdef SEA
const float BIRD_FOG_SCALE = 0.45;

vec3 sky_color(vec3 direction) {
    float sun_proximity = max(0.5 + 0.5 * dot(direction, to_light), 0.0);
    vec3 water = mix(horizon * exp(1.5 * min(direction.y, 0.0)), zenith, smoothstep(0.0, 0.95, direction.y));
    return water + sun_glow * pow(sun_proximity, 9.0);
}

float fog_factor(float distance) {
    return 1.0 - exp2(-distance / fog_distance);
}
#else
const float BIRD_FOG_SCALE = 0.25;  // birds get less fog than they should, to keep them crisp

vec3 sky_color(vec3 direction) {
    float height = max(direction.y, 0.0);
    // Opposite the sun this can round to below zero, where pow is undefined.
    float sun_proximity = max(0.5 + 0.5 * dot(direction, to_sun), 0.0);
    vec3 color = mix(zenith, horizon, exp(-4.2 * height));
    return color + sun_glow * (pow(sun_proximity, 5.0) * exp(-5.0 * height) + 0.7 * pow(sun_proximity, 90.0));
}

float fog_factor(float distance) {
    return distance / (distance + fog_distance);
}
#endif

// The colour (rgb) and opacity (a) of the fog between the eye and a point.
vec4 fog_at(vec3 position) {
    vec3 offset = position - eye;
    float distance = max(length(offset), 1e-6);
    return vec4(sky_color(offset / distance), fog_factor(distance));
}

// Lambertian sunlight, plus what shines through a thin surface from behind.
vec3 direct_light(vec3 normal, float translucency) {
    float cosine = dot(normal, to_light);
    return sunlight * (max(cosine, 0.0) + translucency * max(-cosine, 0.0));
}

// Hemisphere lighting: the sky from above, and the ground's bounce from below.
vec3 ambient_light(vec3 normal) {
    vec3 bounce = vec3(0.30, 0.30, 0.20) * (skylight + sunlight * max(to_light.y, 0.0));
    return mix(bounce, skylight, 0.5 + 0.5 * normal.y);
}

vec3 unshadowed_light(vec3 normal, float translucency) {
    return direct_light(normal, translucency) + ambient_light(normal);
}

// Under water it adds a reflection, because fish scales are mirrors: a school flashes as it turns.
vec3 creature_ambient_light(vec3 normal, vec3 position) {
#ifdef SEA
    vec3 reflected = reflect(normalize(position - eye), normal);
    float specular = pow(max(dot(reflected, to_light), 0.0), 5.0);
    return 0.35 * ambient_light(normal) + 0.8 * sky_color(reflected) + 3.0 * sunlight.ggg * specular;
#else
    return ambient_light(normal);
#endif
}

// Linear to display RGB: linear in the shadows, with a soft shoulder. Gamma is taken as 2 here and in to_linear,
// because a square root is much faster than a power on a software renderer.
vec3 tone_map(vec3 color) {
    // Multisampling also shades just outside a triangle, where a colour can extrapolate to below zero.
    color = max(color, 0.0);
    return sqrt(color * inversesqrt(TONE_SHOULDER + color * color));
}

vec3 to_linear(vec3 texel) {
    return texel * texel;
}
