#version 330
// The baked land, lit from its G-buffer.
#include "generated/frame_uniforms.glsl"
#include "generated/panorama_layout.glsl"
#include "stage/baked.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
uniform sampler2D land_albedo;
uniform sampler2D land_normal;
uniform sampler2D land_shape;      // opacity, openness to the sky, and the distance through haze
uniform sampler2D horizon_before;  // the horizon maps on either side of the light's azimuth
uniform sampler2D horizon_after;
uniform float horizon_blend;
uniform float land_haze_density;  // per m
in vec3 direction;
in vec2 uv;
out vec4 frag_color;

void main() {
    vec2 land_uv = vec2(uv.x, uv.y / LAND_TOP_V);
    vec3 albedo = to_linear(textureLod(land_albedo, land_uv, 0.0).rgb);
    vec3 normal = 2.0 * textureLod(land_normal, land_uv, 0.0).rgb - 1.0;
    vec3 shape = textureLod(land_shape, land_uv, 0.0).rgb;
    vec3 ray = normalize(direction);

    vec2 horizons = vec2(textureLod(horizon_before, land_uv, 0.0).r, textureLod(horizon_after, land_uv, 0.0).r);
    float sunlit = mix(clears_horizon(horizons.x), clears_horizon(horizons.y), horizon_blend);
    vec3 color = albedo * (sunlit * canopy_light(normal, ray) + shape.g * ambient_light(normal));
    vec3 transmittance = exp(-land_haze_density * decode_distance(shape.b) * HAZE_SPECTRUM);
    color = mix(haze_color(ray, transmittance.g), color, transmittance);
    frag_color = vec4(to_target(color), decode_opacity(shape.r));
}
