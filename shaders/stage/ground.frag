#version 330
// Pasture, the marsh's reed beds and water, or the sea's bed.
#include "generated/frame_uniforms.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "stage/ground_haze.glsl"
#include "stage/ground_maps.glsl"
#include "stage/water.glsl"
uniform sampler2D farmland;
uniform float farmland_tile;   // m
uniform float farmland_share;  // of the ground beyond the pasture
uniform float pasture_radius;  // m
in vec3 position;
in vec3 normal;
in vec3 skylight;
in vec4 vertex_haze;
in float horizon;
out vec4 frag_color;

void main() {
    vec2 xz = position.xz;
    vec3 ray = normalize(position - eye);
#if defined(SEA) || (defined(MARSH) && defined(HIGH_EFFECTS))
    // Multisampling also shades just above a plane's horizon, where a vertex's value extrapolates without bound.
    vec4 haze = ground_haze(position, 1.0);
#else
    vec4 haze = vertex_haze;
#endif
    // The bias keeps grain at grazing angles, where a mipmap is chosen for the foreshortened axis.
    vec4 texel = texture(ground, ground_uv(xz), -1.3);
    vec3 albedo = to_linear(texel.rgb);
#if !defined(MARSH) && !defined(SEA)
    albedo *= thatch_gain(ray);
#endif
#ifdef FARMLAND
    float is_farmed = farmland_share * smoothstep(1.0, 1.05, length(xz) / pasture_radius + 0.3 * texel.g);
    albedo = mix(albedo, to_linear(texture(farmland, xz / farmland_tile, -0.7).rgb), is_farmed);
#endif
#if !defined(MARSH) || defined(HIGH_EFFECTS)
    vec2 grain = texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * xz / 9.0, -2.6).gb;
    albedo *= 0.1 + 0.7 * grain.x + 1.1 * grain.y;
#endif

#ifdef SEA
    vec3 color = albedo * (skylight + direct_light(normal, 0.0) * caustics(xz));
    frag_color = vec4(to_dithered_target(mix(color, haze.rgb, haze.a), gl_FragCoord.xy), 1.0);
#else
    // From above, the eye sees down into the shade between the blades.
    float openness = 1.0 + 0.3 * dot(ray, normal);
    float sunlit = clears_horizon(sqrt(max(horizon, 0.0)));
    float open_sky = 1.0;
#ifdef MARSH
    openness *= 0.65;  // reeds are tall
#else
    vec2 past_scrub = scrub_visibility(xz);
    sunlit *= past_scrub.x;
    open_sky = past_scrub.y;
#ifdef HIGH_EFFECTS
    sunlit *= tussock_light(texel.a, texture(ground, sunward_uv(xz), -1.3).a, ray);
#endif
#endif
    vec3 color = albedo * openness * (open_sky * skylight + sunlit * canopy_light(normal, ray));
    frag_color = vec4(to_target(mix(color, haze.rgb, haze.a)), 1.0);
#endif
#ifdef MARSH
    float shore = texel.a - 0.5;
#ifdef HIGH_EFFECTS
    shore += 0.25 * (grain.x - 0.5);
    float shows_reeds = 1.0 - smoothstep(120.0, 380.0, distance(position, eye));
#else
    float shows_reeds = 1.0 - smoothstep(110.0, 190.0, distance(position, eye));
#endif
    // Where the reeds themselves are drawn, and seen from the side, they stand in the water.
    shore -= 0.33 * shows_reeds * smoothstep(-0.6, -0.3, ray.y);
    float is_land = clamp(0.5 + shore / (fwidth(shore) + 0.01), 0.0, 1.0);
    frag_color.rgb = mix(water_color(xz, ray, skylight, haze), frag_color.rgb, is_land);
#endif
}
