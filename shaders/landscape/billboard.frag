#version 330
#include "generated/frame_uniforms.glsl"
#include "common/lighting.glsl"
uniform sampler2D atlas;
in vec2 uv;
in vec3 light;
in vec4 fog;
out vec4 frag_color;

void main() {
    vec4 texel = texture(atlas, uv);
    frag_color = vec4(tone_map(mix(to_linear(texel.rgb) * light, fog.rgb, fog.a)), min(1.3 * texel.a, 1.0));
}
