#version 330
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/film.glsl"
uniform sampler2D base_color;  // a spray of leaves
in vec2 uv;
in float above_crest;
centroid in vec3 color;
flat in vec4 haze;
out vec4 frag_color;

#ifdef HIGH_EFFECTS
const float ALPHA_CUTOFF = 0.35;
#else
const float ALPHA_CUTOFF = 0.1;  // fills the gaps between the leaves, since there are few cards
#endif

void main() {
    vec4 texel = texture(base_color, uv, -0.5);
    if (texel.a < ALPHA_CUTOFF || above_crest < 0.0) discard;
#ifdef SHADOW
    frag_color = vec4(color, 1.0);
    gl_FragDepth = SHADOW_DEPTH;
#else
    frag_color = vec4(to_target(mix(2.0 * texel.rgb * color, haze.rgb, haze.a)), 1.0);
#endif
}
