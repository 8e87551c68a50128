#version 330
#include "generated/frame_uniforms.glsl"
#include "common/film.glsl"
uniform sampler2D base_color;  // a spray of leaves, or the whole shrub
in vec2 uv;
in float above_crest;
centroid in vec3 color;
flat in vec4 haze;
out vec4 frag_color;

#ifndef IMPOSTOR
const float ALPHA_CUTOFF = 0.35;
const float OPACITY_GAIN = 1.0 / ALPHA_CUTOFF;
#else
const float ALPHA_CUTOFF = 0.08;
const float OPACITY_GAIN = 1.4;  // an impostor is blended
#endif

void main() {
    vec4 texel = texture(base_color, uv, -0.5);
    if (texel.a < ALPHA_CUTOFF || above_crest < 0.0) discard;
    frag_color = vec4(to_target(mix(2.0 * texel.rgb * color, haze.rgb, haze.a)), min(OPACITY_GAIN * texel.a, 1.0));
}
