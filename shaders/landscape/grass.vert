#version 330
// Grass, reeds or seaweed, one tile an instance. A blade has five vertices: two at the root, two halfway, and the tip.
#undef HIGH_EFFECTS  // one unfiltered lookup in the scenery's shadow map is enough for a blade
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
#include "common/hash.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
#include "landscape/terrain.glsl"
uniform float tile_size;      // m
uniform float blade_height;   // typical, m
uniform float draw_distance;  // m
uniform float blade_count;    // in a tile at full density
in vec2 in_tile;              // its corner, in tiles
out vec3 color;

void main() {
    int blade = gl_VertexID / 5;
    int vertex = gl_VertexID % 5;
    bool is_tip = vertex == 4;
    float along = float(vertex / 2) / 2.0;  // 0 at the root and 1 at the tip
    vec4 random = hash4(uvec4(ivec2(in_tile), blade, 3));
    vec4 random2 = hash4(uvec4(ivec2(in_tile), blade, 4));
    vec2 xz = (in_tile + random.xy) * tile_size;
    vec3 root = vec3(xz, 0.0).xzy;
    vec2 broad = ground_noise(xz);
    float tuft = textureLod(noise, mat2(0.8, 0.6, -0.6, 0.8) * xz / 17.0, 2.0).g;

    // Blades thin out with distance, and those that remain widen to make up for it.
    float eye_distance = distance(root, eye);
    float thinning = max(eye_distance / tile_size, 1.0);
    float density = 1.0 / (thinning * sqrt(thinning));
    float density_fade = 1.0 - smoothstep(0.7, 1.0, float(blade) / (blade_count * density));
    float distance_fade = 1.0 - smoothstep(0.6, 1.0, eye_distance / draw_distance);
    float height = blade_height * (0.55 + 0.7 * random.z) * clamp(4.5 * tuft - 1.2, 0.35, 1.7);
    height *= density_fade * distance_fade;
    float width = 0.2 * tile_size * thinning / sqrt(blade_count);

    float sway = 0.22;
    vec3 albedo = terrain_albedo(broad, 0.9 * (tuft - 0.5) + 0.7 * (random2.z - 0.5) + 0.25 * along);
#if defined(MARSH)
    // Reeds near the eye would block the view.
    height *= smoothstep(0.0, 0.015, reed_mask(xz, broad)) * smoothstep(9.0, 22.0, eye_distance + 3.0 * eye.y);
    sway = 0.07;
#elif defined(SEA)
    height *= smoothstep(0.57, 0.62, 0.5 * (broad.y + tuft));
    albedo = vec3(0.04, 0.13, 0.05) * (0.6 + random2.z);
#else
    bool is_flower = random2.w > 0.992 && broad.y > 0.48;
    if (is_flower && is_tip) albedo = random2.z > 0.5 ? vec3(2.6, 2.6, 2.2) : vec3(2.8, 1.9, 0.1);
#endif

    float gust = sin(1.7 * time - 0.2 * xz.x / blade_height * 0.3 + 9.0 * broad.y);
    float flutter = sin(4.1 * time + 20.0 * random.w);
    vec2 lean = 0.8 * (random2.xy - 0.5) * (0.3 + 3.0 * sway);
    lean += sway * vec2(1.0, 0.4) * (0.5 + gust + 0.3 * flutter);
    // A blade roughly faces the eye.
    vec2 across = normalize(vec2(eye.z - root.z, root.x - eye.x) + 0.9 * eye_distance * (random.zw - 0.5) + 1e-6);
    float side = is_tip ? 0.0 : (float(vertex & 1) - 0.5) * (1.0 - 0.4 * along) * min(height / blade_height * 4.0, 1.0);
    vec3 position = root + vec3(across * side * width + lean * height * along * along, height * along).xzy;

    vec3 normal = normalize(vec3(0.9 * (random.zw - 0.5), 1.0).xzy);
    vec3 direct = direct_light(normal, 0.0) + 0.12 * along * sunlight;
    vec3 light = ambient_light(normal) + direct * sun_visibility(position, vec3(0.0, 1.0, 0.0));
    vec3 fog_color = terrain_fog_color(fog_at(position).rgb);
    color = tone_map(mix(albedo * light * (0.55 + 0.6 * along), fog_color, terrain_fog_factor(position)));
    gl_Position = to_clip(position);
}
