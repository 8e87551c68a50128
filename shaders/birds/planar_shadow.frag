#version 330
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
flat in vec3 factor;  // on the ground's colour
out vec4 frag_color;

void main() {
    frag_color = vec4(factor, 1.0);
    gl_FragDepth = SHADOW_DEPTH;
}
