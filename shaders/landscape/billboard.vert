#version 330
// A distant tree, bush or clump of reeds: an upright quad that faces the eye.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
#include "landscape/terrain.glsl"
uniform float atlas_cells;
uniform float reed_cell;
in vec4 in_plant;  // x and z around a clearing of the default radius, m; height, m; cell in the atlas
out vec2 uv;
out vec3 light;
out vec4 fog;

const float DEFAULT_CLEARING_RADIUS = 50.0;  // m

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    vec2 xz = in_plant.xy;
    float height = in_plant.z;
    float aspect = 1.0;
#ifdef MARSH
    if (in_plant.w == reed_cell) {
        height *= step(0.012, reed_mask(xz, ground_noise(xz)));
        aspect = 2.0 + length(xz) / 70.0;
    }
#else
    xz *= 1.0 + max(clearing_radius - DEFAULT_CLEARING_RADIUS, 0.0) / length(xz);
#endif
    vec3 root = vec3(xz, terrain_height(xz)).xzy;
    vec3 from_eye = root - eye;
    // From close by or from above it would look flat, so there it shrinks into the ground.
    float distance_fade = smoothstep(5.0, 9.0, length(from_eye) / in_plant.z);
    float angle_fade = 1.0 - smoothstep(0.55, 0.8, -normalize(from_eye).y);
    height *= distance_fade * angle_fade;
    vec3 right = normalize(vec3(-from_eye.z, 0.0, from_eye.x) + 1e-6);
    vec3 position = root + height * (aspect * (corner.x - 0.5) * right + vec3(0.0, corner.y - 0.04, 0.0));
    uv = vec2((in_plant.w + corner.x) / atlas_cells, 1.0 - corner.y);

    // The normals fan outward, so that it is lit like a ball.
    vec3 outward = right * (2.0 * corner.x - 1.0) + vec3(0.0, 1.2 * corner.y, 0.0) - 0.7 * normalize(from_eye);
    light = unshadowed_light(normalize(outward), 0.25);
    light *= 0.8 + 0.4 * fract(7.3 * in_plant.z);
    fog = vec4(terrain_fog_color(fog_at(position).rgb), terrain_fog_factor(root));

    // The whole quad takes a depth just in front of the ground that it stands on.
    vec4 biased_root = terrain_to_clip(root * 0.96);
    gl_Position = terrain_to_clip(position);
    gl_Position.z = (biased_root.z / biased_root.w) * gl_Position.w;
}
