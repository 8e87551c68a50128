#version 330
#include "common/lighting.glsl"
#include "landscape/terrain.glsl"
#include "landscape/clouds.glsl"
in vec3 position;
in vec3 light;
in vec3 air;
out vec4 pixel;

vec3 water(vec3 ray) {
    vec3 mirrored = vec3(ray.x, abs(ray.y), ray.z);
#ifdef LAVISH
    vec2 ripples = texture(noise, position.xz / 31.0 + 0.006 * time).gr + texture(noise, position.zx / 17.0 - 0.009 * time).rg - 1.0;
    mirrored = normalize(mirrored + vec3(0.03 * ripples.x, (0.012 + 0.2 * mirrored.y) * ripples.y, 0.0));
    vec3 sky = with_clouds(sky_color(mirrored) + sun_disc(mirrored, 0.9985), mirrored);
#else
    vec3 sky = sky_color(mirrored);
#endif
    sky = mix(ground_mist(sky) * 0.8, sky, smoothstep(0.004, 0.03, mirrored.y));  // the far shore
    float grazing = 1.0 - abs(ray.y);
    return mix(vec3(0.012, 0.02, 0.018) * light, sky, 0.14 + 0.56 * grazing * grazing * grazing);
}

void main() {
    vec2 place = position.xz, fields = texture(noise, place / 260.0).rg, grass = vec2(0.5);
#ifdef FINE
    grass = texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * place / 17.0).gb;
#endif
    vec3 color = color_of_land(fields, 0.9 * (grass.x - 0.5)) * (0.6 + 0.8 * grass.y) * light;
    vec3 mist = air;
#if defined(SEA)
    mist = sky_color(normalize(position - eye));
#ifdef LAVISH
    // The waves gather the sun into a net of bright lines.
    vec2 waves = vec2(texture(noise, place / 34.0 + 0.011 * time).r, texture(noise, place.yx / 27.0 - 0.014 * time).r);
    color *= 0.85 + 1.1 * exp(-28.0 * abs(waves.x - waves.y)) + 0.1 * sin(5.0 * place.x + 60.0 * fields.y);
#endif
#elif defined(MARSH)
    float shore = reedbed(place, fields) + 0.03 * (grass.x - 0.5);
    float is_land = clamp(0.5 + shore / (fwidth(shore) + 1e-4), 0.0, 1.0);
    color = mix(water(normalize(position - eye)), 0.7 * color, is_land);
#elif defined(LAVISH)
    // Farther off, the land is farmed in a patchwork.
    vec2 plot = mat2(0.9, 0.44, -0.44, 0.9) * place / vec2(130.0, 85.0) + 0.5 * texture(noise, place / 2600.0).ra;
    vec4 crop = chances(uvec4(ivec2(floor(plot + vec2(0.4 * floor(plot.y), 0.0))), 1, 2));
    vec3 farmed = mix(vec3(0.75, 0.95, 0.8), vec3(1.5, 1.25, 1.1), crop.x) * (1.0 + step(0.82, crop.y) * vec3(0.8, 0.25, 0.5));
    color *= mix(vec3(1.0), farmed, smoothstep(1.5, 3.0, length(place) / hedge_radius));
#endif
    pixel = vec4(to_display(mix(color, mist, land_haze(position))), 1.0);
}
