// World space to clip space. Needs frame_uniforms.glsl.

// Depths from here to 1 are reserved for the terrain, so that it never hides a bird.
const float TERRAIN_DEPTH_START = 0.98;

vec4 to_clip(vec3 position) {
    vec4 clip = view_projection * vec4(position - eye, 1.0);
    clip.z = (clip.z + clip.w) * (TERRAIN_DEPTH_START - 0.01) - clip.w;
    return clip;
}

// Depth grows with the distance from the origin and not from the eye, within the terrain's reserved range.
vec4 terrain_to_clip(vec3 position) {
    vec4 clip = view_projection * vec4(position - eye, 1.0);
    float radius = length(position.xz);
    float depth = TERRAIN_DEPTH_START + (1.0 - TERRAIN_DEPTH_START) * radius / (radius + 10.0 * flat_radius);
    clip.z = (2.0 * depth - 1.0) * clip.w;
    return clip;
}

// Where a point's shadow falls on the plane y = 0.
vec3 project_to_ground(vec3 position) {
    return vec3(position.xz - to_light.xz * position.y / max(to_light.y, MIN_LIGHT_HEIGHT), 0.0).xzy;
}
