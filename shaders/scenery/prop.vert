#version 330
#include "common/lighting.glsl"
// One of the scene's meshes.
uniform mat4 placement;
in vec3 in_position;
in vec3 in_normal;
in vec2 in_uv;
in vec4 in_color;
out vec3 position;
out vec3 normal;
out vec2 uv;
out vec4 tint;
out vec3 air;

void main() {
    position = (placement * vec4(in_position, 1.0)).xyz;
    normal = mat3(placement) * in_normal / length(placement[0].xyz);
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    tint = in_color;
    air = haze(position).rgb;
    gl_Position = to_clip(position);
}
