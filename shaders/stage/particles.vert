#version 330
// Specks that drift in the sea. They fill a cube that repeats, so there are always some around the eye.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "common/hash.glsl"
flat out vec4 color;
flat out vec3 disc;

const float CUBE = 16.0;  // m
const vec3 CURRENT = vec3(0.07, -0.025, 0.03);  // m/s

void main() {
    vec4 random = hash4(uvec4(gl_VertexID, 1, 2, 3));
    vec3 drifted = CUBE * random.xyz + CURRENT * time + 0.12 * sin(0.4 * time + 50.0 * random.yzx);
    vec3 offset = mod(drifted - eye, CUBE) - 0.5 * CUBE;
    float eye_distance = length(offset);
    gl_Position = to_clip(eye + offset);

    float width = mix(0.002, 0.012, random.w * random.w * random.w) * focal_length / eye_distance;  // pixels
    // The nearest are out of focus.
    float spread = 0.7 * max(width, 1.5) + 0.004 * focal_length / (eye_distance * eye_distance + 1.0);
    disc = vec3((0.5 + 0.5 * gl_Position.xy / gl_Position.w) * viewport, spread);
    gl_PointSize = 2.0 * spread + 1.0;
    float fade = smoothstep(0.3, 0.8, eye_distance) * (1.0 - smoothstep(0.3, 0.5, eye_distance / CUBE));
    vec3 light = ambient_light(vec3(0.0, 1.0, 0.0)) + sunlight * (0.3 + forward_scattering(offset / eye_distance));
    color = vec4(to_target(light), fade * min(0.64 * width * width / (spread * spread), 1.0));
}
