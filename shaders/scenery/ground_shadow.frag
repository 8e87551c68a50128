#version 330
#include "generated/frame_uniforms.glsl"
#include "common/lighting.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
in vec3 position;
out vec4 frag_color;

void main() {
    frag_color = vec4(0.0, 0.02, 0.05, shadow_strength * (1.0 - scenery_visibility(position, to_light)));
#ifdef SEA
    frag_color.a *= 1.0 - fog_factor(distance(position, eye));
#endif
}
