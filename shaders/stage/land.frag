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
uniform sampler2D noise;
uniform float cloud_cover;
uniform float horizon_blend;
uniform float land_haze_density;  // per m
in vec3 direction;
in vec2 uv;
out vec4 frag_color;

// The share of a high sun that passes the clouds. Without their shadows the land is flat at noon.
float between_clouds(vec3 ray, float distance) {
    float weather = textureLod(noise, ray.xz * distance / 13000.0, 0.0).r;
    float shade = smoothstep(0.0, 0.05, weather - 0.75 + 0.48 * cloud_cover);
    return 1.0 - 0.85 * shade * smoothstep(0.12, 0.35, to_light.y) * smoothstep(900.0, 1300.0, distance);
}

void main() {
    vec2 land_uv = vec2(uv.x, uv.y / LAND_TOP_V);
    vec3 albedo = to_linear(textureLod(land_albedo, land_uv, 0.0).rgb);
    vec3 normal = 2.0 * textureLod(land_normal, land_uv, 0.0).rgb - 1.0;
    vec3 shape = textureLod(land_shape, land_uv, 0.0).rgb;
    vec3 ray = normalize(direction);
    float distance = decode_distance(shape.b);

    vec2 horizons = vec2(textureLod(horizon_before, land_uv, 0.0).r, textureLod(horizon_after, land_uv, 0.0).r);
    float sunlit = mix(clears_horizon(horizons.x), clears_horizon(horizons.y), horizon_blend);
    sunlit *= between_clouds(ray, distance);
    vec3 color = albedo * (sunlit * canopy_light(normal, ray) + shape.g * ambient_light(normal));
    vec3 transmittance = exp(-land_haze_density * distance * HAZE_SPECTRUM);
    color = mix(haze_color(ray, transmittance.g), color, transmittance);
    frag_color = vec4(to_target(color), decode_opacity(shape.r));
}
