#version 330
// Concentric rings: the meadow's hill, or a plane that follows the eye.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
#include "stage/ground_haze.glsl"
uniform vec3 origin;  // m
uniform float scale;
in vec3 in_position;
in vec3 in_normal;
in float in_remoteness;  // 0 in the middle; past 1 the baked land covers the ground
in float in_mist;        // a factor on the haze's density
in float in_horizon;     // the sine of the skyline's elevation, toward the light
out vec3 position;
out vec3 normal;
out vec3 skylight;
out vec4 vertex_haze;
out float horizon;

void main() {
    position = origin + scale * in_position;
    normal = in_normal;
    horizon = in_horizon;
    skylight = ambient_light(normal);
    vertex_haze = ground_haze(position, in_mist);
    float depth = mix(GROUND_DEPTH, PANORAMA_DEPTH, in_remoteness);
    gl_Position = to_clip_at_depth(vec4(position - eye, 1.0), depth);
}
