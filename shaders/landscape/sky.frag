#version 330
#include "common/lighting.glsl"
uniform sampler2D noise;
#include "landscape/clouds.glsl"
in vec3 direction;
in vec3 air;
out vec4 pixel;

vec3 stars(vec3 ray) {
    vec3 place = 70.0 * ray;
    vec4 star = chances(uvec4(ivec3(floor(place)), 7));
    float off = length(cross(normalize(floor(place) + 0.2 + 0.6 * star.xyz), ray)) / max(length(fwidth(ray)), 0.0007);
    return mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.7), star.x) * 0.8 * pow(star.w, 40.0) * exp(-3.0 * off * off) * smoothstep(0.02, 0.3, ray.y);
}

// From below, the sky shows through the waves only overhead, and the sun comes down in shafts.
vec3 under_water(vec3 ray) {
    vec3 color = air;
#ifdef FINE
    vec2 place = ray.xz / (max(ray.y, 0.0) + 0.04);
    float drift = 0.0;
#ifdef LAVISH
    drift = 0.012 * time;
#endif
    float waves = texture(noise, 0.22 * place + drift).r + texture(noise, 0.31 * place.yx - drift).r - 1.0;
    color += (zenith + glow) * smoothstep(0.3, 0.95, ray.y) * (0.9 * waves + 0.7 * exp(-22.0 * abs(waves)));
    vec3 round_sun = normalize(ray - dot(ray, to_light) * to_light + 1e-6);
    float shafts = textureLod(noise, 0.33 * round_sun.xz + 0.3 * drift, 1.5).g;
    color += 0.7 * (zenith + glow) * max(shafts - 0.47, 0.0) * smoothstep(0.0, 0.7, ray.y) * (1.0 - smoothstep(0.85, 1.0, dot(ray, to_light)));
#endif
    return color;
}

void main() {
    vec3 ray = normalize(direction);
#ifdef SEA
    vec3 color = under_water(ray);
#else
    vec3 color = air + sun_disc(ray, 0.99992);
#ifdef NIGHT
    color += night * stars(ray);
#endif
#if defined(FINE) && defined(CLOUDY)
    color = with_clouds(color, ray);
#endif
#endif
    // Dithering, or the gradient would show bands.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    pixel = vec4(to_display(color) + grain / 255.0, 1.0);
}
