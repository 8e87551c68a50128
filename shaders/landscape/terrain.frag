#version 330
#include "generated/frame_uniforms.glsl"
#include "common/lighting.glsl"
#include "common/hash.glsl"
#include "landscape/terrain.glsl"
#include "landscape/clouds.glsl"
in vec3 position;
in vec3 light;
in vec3 vertex_fog_color;
out vec4 frag_color;

vec3 water_color(vec3 ray) {
    vec3 reflected = vec3(ray.x, abs(ray.y), ray.z);
#ifdef HIGH_EFFECTS
    vec2 long_ripples = texture(noise, position.xz / 31.0 + 0.006 * time).gr;
    vec2 short_ripples = texture(noise, position.zx / 17.0 - 0.009 * time).rg;
    vec2 ripples = long_ripples + short_ripples - 1.0;
    reflected = normalize(reflected + vec3(0.03 * ripples.x, (0.012 + 0.2 * reflected.y) * ripples.y, 0.0));
    vec3 sky = add_clouds(sky_color(reflected) + sun_disc(reflected, 0.9985), reflected);
#else
    vec3 sky = sky_color(reflected);
#endif
    sky = mix(terrain_fog_color(sky) * 0.8, sky, smoothstep(0.004, 0.03, reflected.y));  // the far shore
    float grazing = 1.0 - abs(ray.y);
    float fresnel = 0.14 + 0.56 * grazing * grazing * grazing;
    return mix(vec3(0.012, 0.02, 0.018) * light, sky, fresnel);
}

void main() {
    vec2 xz = position.xz;
    vec2 broad = texture(noise, xz / 260.0).rg;  // ground_noise, but mipmapped
    vec2 fine = vec2(0.5);
#ifdef DETAIL_TEXTURES
    fine = texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * xz / 17.0).gb;
#endif
    vec3 color = terrain_albedo(broad, 0.9 * (fine.x - 0.5)) * (0.6 + 0.8 * fine.y) * light;
    vec3 fog_color = vertex_fog_color;
#if defined(SEA)
    fog_color = sky_color(normalize(position - eye));
#ifdef HIGH_EFFECTS
    // Caustics are bright where two drifting noise fields are equal.
    vec2 waves = vec2(texture(noise, xz / 34.0 + 0.011 * time).r, texture(noise, xz.yx / 27.0 - 0.014 * time).r);
    color *= 0.85 + 1.1 * exp(-28.0 * abs(waves.x - waves.y)) + 0.1 * sin(5.0 * xz.x + 60.0 * broad.y);
#endif
#elif defined(MARSH)
    float shore = reed_mask(xz, broad) + 0.03 * (fine.x - 0.5);
    float is_land = clamp(0.5 + shore / (fwidth(shore) + 1e-4), 0.0, 1.0);
    color = mix(water_color(normalize(position - eye)), 0.7 * color, is_land);
#elif defined(HIGH_EFFECTS)
    // Distant land is a patchwork of fields, each with a random tint.
    vec2 field = mat2(0.9, 0.44, -0.44, 0.9) * xz / vec2(130.0, 85.0) + 0.5 * texture(noise, xz / 2600.0).ra;
    vec4 random = hash4(uvec4(ivec2(floor(field + vec2(0.4 * floor(field.y), 0.0))), 1, 2));
    vec3 tint = mix(vec3(0.75, 0.95, 0.8), vec3(1.5, 1.25, 1.1), random.x);
    tint *= 1.0 + step(0.82, random.y) * vec3(0.8, 0.25, 0.5);
    color *= mix(vec3(1.0), tint, smoothstep(1.5, 3.0, length(xz) / clearing_radius));
#endif
    frag_color = vec4(tone_map(mix(color, fog_color, terrain_fog_factor(position))), 1.0);
}
