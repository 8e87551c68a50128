#version 330
// Grass, reeds or seaweed, one tile an instance. A plant is a few ribbons, which turn to face the eye.
#undef HIGH_EFFECTS  // one unfiltered lookup in the scenery's shadow map is enough for a blade
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "common/hash.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
#include "stage/ground_maps.glsl"
uniform float tile_size;      // m
uniform float plant_count;    // in a tile at full density
uniform float height;         // typical, m
uniform vec2 distances;       // m, between which the plants are drawn
uniform vec2 growth_range;    // of the ground's map, from no plant to one of the typical height
uniform float sway;
uniform vec3 straw_color;
uniform int seed;
in vec3 in_point;        // for a height of 1
in vec3 in_tangent;
in float in_half_width;  // negative on one edge
in float in_ripeness;    // from the ground's colour at 0 to straw at 1
in float in_plant;       // its number in the tile
in vec2 in_tile;         // its corner, in tiles
in vec3 in_slope;        // the ground's height there, and its rise across the tile in x and z, m
centroid out vec3 color;

void main() {
    vec4 placement = hash4(uvec4(ivec2(in_tile), in_plant, seed));
    vec4 random = hash4(uvec4(ivec2(in_tile), in_plant, seed + 1));
    vec3 root = vec3((in_tile + placement.xy) * tile_size, dot(in_slope, vec3(1.0, placement.xy))).xzy;
    vec4 texel = textureLod(ground, ground_uv(root.xz), 0.0);
    vec3 ground_normal = normalize(vec3(-in_slope.y, tile_size, -in_slope.z));
    float eye_distance = distance(root, eye);
    vec3 ray = (root - eye) / eye_distance;

    // Plants thin out with distance, and those that remain widen to make up for it.
    float thinning = max(eye_distance / tile_size, 1.0);
    float density = 1.0 / (thinning * sqrt(thinning));
    float presence = 1.0 - smoothstep(0.7, 1.0, in_plant / (plant_count * density));
    presence *= 1.0 - smoothstep(0.55, 1.0, eye_distance / distances.y);
    presence *= smoothstep(0.6, 1.0, eye_distance / distances.x);
    // The ground hides nothing by its depth, so plants beyond the crest shrink away.
    vec3 unmirrored_eye = vec3(eye.x, abs(eye.y), eye.z);
    presence *= clamp(1.0 - dot(root - unmirrored_eye, ground_normal), 0.0, 1.0);
    float open_sky = sky_visibility(root.xz);
    float growth = clamp((texel.a - growth_range.x) / (growth_range.y - growth_range.x), 0.0, 1.5);
    float size = height * (0.6 + 0.7 * placement.z * placement.z) * mix(sqrt(growth), growth * growth, 0.5) * step(0.3 * random.w, growth);
    size *= 1.0 + 1.2 * (1.0 - open_sky);  // it grows long in the shade, and round a trunk

    vec2 facing = vec2(cos(6.2832 * placement.w), sin(6.2832 * placement.w));
    mat3 turn = mat3(facing.x, 0.0, facing.y, 0.0, 1.0, 0.0, -facing.y, 0.0, facing.x);
    float gust = sin(1.5 * time - 0.21 * root.x - 0.09 * root.z + 9.0 * texel.a);
    float flutter = sin(3.7 * time + 20.0 * random.w);
    vec2 lean = sway * (2.6 * (random.xy - 0.5) + vec2(1.0, 0.4) * (0.7 + 0.7 * gust + 0.2 * flutter));
    vec3 point = turn * in_point + vec3(lean * in_point.y * in_point.y, 0.0).xzy;
    vec3 tangent = turn * in_tangent + vec3(2.0 * lean * in_point.y * in_tangent.y, 0.0).xzy;
    vec3 across = normalize(cross(tangent, ray) + 1e-6);
    // Widths are for a picture 720 pixels high, and a smaller one has fewer plants.
    float half_width = in_half_width * thinning * sqrt(max(720.0 / viewport.y, 1.0));
    vec3 position = root + size * presence * (point + across * half_width);

    vec3 albedo = mix(to_linear(texel.rgb), straw_color, min(in_ripeness * random.z, 1.0)) * (0.78 + 0.44 * random.w);
    vec3 normal = normalize(ground_normal + 0.5 * vec3(random.xy - 0.5, 0.0).xzy);
    // The roots are in the shade of the other blades, which shows less from afar.
    float openness = mix(1.0, 0.22 + 1.15 * min(1.2 * in_point.y, 1.0), inversesqrt(1.0 + 0.05 * thinning));
    float uphill = max(-dot(ground_normal.xz, normalize(to_light.xz + 1e-9)), 0.0);
    float sunlit = ground_visibility(position, random.xy - 0.5) * clears_horizon(sqrt(uphill));
#if !defined(MARSH) && !defined(SEA)
    // Less, since the tall blades that it brightens are the ones that are seen.
    sunlit *= 0.84 * tussock_light(texel.a, textureLod(ground, sunward_uv(root.xz), 0.0).a, ray);
    albedo *= thatch_gain(ray);
    albedo *= mix(vec3(0.3, 0.5, 0.4), vec3(1.0), open_sky * open_sky);  // it stays green in the shade
    vec2 past_scrub = scrub_visibility(root.xz);
    sunlit *= past_scrub.x;
    open_sky *= past_scrub.y;
#endif
    vec3 light = ambient_light(normal) * open_sky + canopy_light(normal, ray) * sunlit * openness;
    vec4 haze = haze_at(position);
    color = to_target(mix(albedo * light * openness, haze.rgb, haze.a));
    gl_Position = to_clip(position);
}
