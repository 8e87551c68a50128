#version 330
// A full-screen quad. The desk under the page is an infinite plane, which the fragment shader finds by ray casting.
#include "generated/frame_uniforms.glsl"
out vec3 direction;

void main() {
    gl_Position = vec4(2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0, 0.0, 1.0);
    vec4 offset = inverse(view_projection) * gl_Position;
    direction = offset.xyz / offset.w;
}
