#version 330
#include "generated/frame_uniforms.glsl"
#include "common/lighting.glsl"
#include "common/hash.glsl"
uniform sampler2D noise;
#include "landscape/clouds.glsl"
in vec3 direction;
in vec3 sky;
out vec4 frag_color;

// One star in each cell of a grid, most of them too faint to see.
vec3 stars(vec3 ray) {
    vec3 cell = floor(70.0 * ray);
    vec4 random = hash4(uvec4(ivec3(cell), 7));
    vec3 to_star = normalize(cell + 0.2 + 0.6 * random.xyz);
    float pixels_off = length(cross(to_star, ray)) / max(length(fwidth(ray)), 0.0007);
    vec3 color = mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.7), random.x) * 0.8 * pow(random.w, 40.0);
    return color * exp(-3.0 * pixels_off * pixels_off) * smoothstep(0.02, 0.3, ray.y);
}

// From below, the sky shows through the waves only overhead, and the sun comes down in shafts.
vec3 underwater_sky(vec3 ray) {
    vec3 color = sky;
#ifdef DETAIL_TEXTURES
    vec2 on_surface = ray.xz / (max(ray.y, 0.0) + 0.04);
    float drift = 0.0;
#ifdef HIGH_EFFECTS
    drift = 0.012 * time;
#endif
    float waves = texture(noise, 0.22 * on_surface + drift).r + texture(noise, 0.31 * on_surface.yx - drift).r - 1.0;
    color += (zenith + sun_glow) * smoothstep(0.3, 0.95, ray.y) * (0.9 * waves + 0.7 * exp(-22.0 * abs(waves)));
    vec3 around_sun = normalize(ray - dot(ray, to_light) * to_light + 1e-6);
    float shafts = textureLod(noise, 0.33 * around_sun.xz + 0.3 * drift, 1.5).g;
    float fade_near_sun = 1.0 - smoothstep(0.85, 1.0, dot(ray, to_light));
    color += 0.7 * (zenith + sun_glow) * max(shafts - 0.47, 0.0) * smoothstep(0.0, 0.7, ray.y) * fade_near_sun;
#endif
    return color;
}

void main() {
    vec3 ray = normalize(direction);
#ifdef SEA
    vec3 color = underwater_sky(ray);
#else
    vec3 color = sky + sun_disc(ray, 0.99992);
#ifdef NIGHT
    color += night * stars(ray);
#endif
#if defined(DETAIL_TEXTURES) && defined(CLOUDY)
    color = add_clouds(color, ray);
#endif
#endif
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;  // against banding
    frag_color = vec4(tone_map(color) + dither / 255.0, 1.0);
}
