#version 330
#include "common/lighting.glsl"
#undef LAVISH  // one look-up in the scenery's shadows is enough for a blade
#include "common/shadows.glsl"
#include "landscape/terrain.glsl"
// Grass, reeds or weed, a tile at a time. A blade is three rungs, and the nearer a tile is the more of its blades grow.
uniform vec3 growth;  // the side of a tile, a blade's usual height, and how far off the last are seen, m
uniform float most;   // blades in a tile
in vec2 in_tile;      // its corner, in tiles
out vec3 color;

void main() {
    int blade = gl_VertexID / 5, corner = gl_VertexID % 5;
    vec4 own = chances(uvec4(ivec2(in_tile), blade, 3)), more = chances(uvec4(ivec2(in_tile), blade, 4));
    vec2 place = (in_tile + own.xy) * growth.x, fields = fields_at(place);
    vec2 tufts = textureLod(noise, mat2(0.8, 0.6, -0.6, 0.8) * place / 17.0, 2.0).gb;
    vec3 foot = vec3(place, 0.0).xzy;
    // As many grow as go with the distance, and each is as much wider as there are fewer.
    float far = distance(foot, eye), thinning = max(far / growth.x, 1.0), share = 1.0 / (thinning * sqrt(thinning));
    float height = growth.y * (0.55 + 0.7 * own.z) * clamp(4.5 * tufts.x - 1.2, 0.35, 1.7);
    height *= (1.0 - smoothstep(0.7, 1.0, float(blade) / (most * share))) * (1.0 - smoothstep(0.6, 1.0, far / growth.z));
    float width = 0.2 * growth.x * thinning / sqrt(most), along = float(corner / 2) / 2.0, sway = 0.22;
    vec3 own_color = color_of_land(fields, 0.9 * (tufts.x - 0.5) + 0.7 * (more.z - 0.5) + 0.25 * along);
#if defined(MARSH)
    height *= smoothstep(0.0, 0.015, reedbed(place, fields)) * smoothstep(9.0, 22.0, far + 3.0 * eye.y);  // they would hide the view
    sway = 0.07;
#elif defined(SEA)
    height *= smoothstep(0.57, 0.62, 0.5 * (fields.y + tufts.x));
    own_color = vec3(0.04, 0.13, 0.05) * (0.6 + more.z);
#else
    // A few are flowers, which keep their width to the top.
    if (more.w > 0.992 && fields.y > 0.48 && corner == 4) own_color = more.z > 0.5 ? vec3(2.6, 2.6, 2.2) : vec3(2.8, 1.9, 0.1);
#endif
    vec2 lean = 0.8 * (more.xy - 0.5) * (0.3 + 3.0 * sway);
    lean += sway * vec2(1.0, 0.4) * (0.5 + sin(1.7 * time - 0.2 * place.x / growth.y * 0.3 + 9.0 * fields.y) + 0.3 * sin(4.1 * time + 20.0 * own.w));
    vec2 across = normalize(vec2(eye.z - foot.z, foot.x - eye.x) + 0.9 * far * (own.zw - 0.5) + 1e-6);
    float side = corner == 4 ? 0.0 : (float(corner & 1) - 0.5) * (1.0 - 0.4 * along) * min(height / growth.y * 4.0, 1.0);
    vec3 position = foot + vec3(across * side * width + lean * height * along * along, height * along).xzy;
    vec3 normal = normalize(vec3(0.9 * (own.zw - 0.5), 1.0).xzy);
    vec3 light = sky_on(normal) + (sun_on(normal, 0.0) + 0.12 * along * sunlight) * sun_share(position, vec3(0.0, 1.0, 0.0));
    color = to_display(mix(own_color * light * (0.55 + 0.6 * along), ground_mist(haze(position).rgb), land_haze(position)));
    gl_Position = to_clip(position);
}
