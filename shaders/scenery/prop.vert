#version 330
// One of the scene's imported meshes.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
uniform mat4 model_matrix;
in vec3 in_position;
in vec3 in_normal;
in vec2 in_uv;
in vec4 in_color;
out vec3 position;
out vec3 normal;
out vec2 uv;
out vec4 tint;
out vec3 haze_tint;

void main() {
    position = (model_matrix * vec4(in_position, 1.0)).xyz;
    normal = mat3(model_matrix) * in_normal / length(model_matrix[0].xyz);
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    tint = in_color;
    haze_tint = haze_at(position).rgb;
    gl_Position = to_clip(position);
}
