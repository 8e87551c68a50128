#version 330
#include "generated/frame_uniforms.glsl"
#include "common/film.glsl"
uniform sampler2D optical_depths;  // of the pixels within the bounds
uniform vec4 bounds;
flat in vec3 color;
out vec4 frag_color;

void main() {
    float optical_depth = texelFetch(optical_depths, ivec2(gl_FragCoord.xy - bounds.xy), 0).r;
    frag_color = vec4(color, target_opacity(1.0 - exp(-optical_depth)));
}
