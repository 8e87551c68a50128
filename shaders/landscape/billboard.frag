#version 330
#include "common/lighting.glsl"
uniform sampler2D picture;
in vec2 uv;
in vec3 light;
in vec4 mist;
out vec4 pixel;

void main() {
    vec4 texel = texture(picture, uv);
    pixel = vec4(to_display(mix(from_texture(texel.rgb) * light, mist.rgb, mist.a)), min(1.3 * texel.a, 1.0));
}
