// World space to clip space. Needs frame_uniforms.glsl.

// Depths from here to 1 are reserved for the ground and the panorama, so that they never hide a bird.
const float GROUND_DEPTH = 0.98;
const float PANORAMA_DEPTH = 0.99;
// Flat shadows have one constant depth, behind everything but the ground, so that no pixel is darkened twice.
// An interpolated depth would round differently from one triangle to the next.
const float SHADOW_DEPTH = 0.975;

vec4 to_clip(vec3 position) {
    vec4 clip = view_projection * vec4(position - eye, 1.0);
    clip.z = (clip.z + clip.w) * (GROUND_DEPTH - 0.01) - clip.w;
    return clip;
}

// For an offset from the eye, with a depth from 0 to 1 in place of its own.
vec4 to_clip_at_depth(vec4 offset, float depth) {
    vec4 clip = view_projection * offset;
    clip.z = (2.0 * depth - 1.0) * clip.w;
    return clip;
}

// Where a point's shadow falls on the plane y = 0.
vec3 project_to_ground(vec3 position) {
    return vec3(position.xz - to_light.xz * position.y / max(to_light.y, MIN_LIGHT_HEIGHT), 0.0).xzy;
}

// From 1 to 0 as a point of that plane leaves the level ground, where no shadow can lie.
float on_level_ground(vec3 position) {
    return clamp(5.5 - 4.0 * length(position.xz) / level_radius, 0.0, 1.0);
}
