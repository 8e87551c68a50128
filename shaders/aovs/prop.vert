#version 330
// A holdout mesh, which has no id.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "aovs/outputs.glsl"
uniform mat4 model_matrix;
uniform mat4 later_model_matrix;
in vec3 in_position;
in vec3 in_later_position;
in vec2 in_uv;
in vec4 in_color;

void main() {
#ifdef DEFORMS
    vec3 later_position = in_later_position;
#else
    vec3 later_position = in_position;
#endif
    emit_vertex((model_matrix * vec4(in_position, 1.0)).xyz, (later_model_matrix * vec4(later_position, 1.0)).xyz);
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    opacity = in_color.a;
    id = -1.0;
}
