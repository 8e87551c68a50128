#version 330
#include "stage.glsl"
uniform sampler2D plumage;
uniform vec2 mirrored;  // 1 along an axis where every other repeat of the texture is flipped
in vec2 uv;
in vec4 on_plumage;
in vec3 added;
out vec4 pixel;

void main() {
    vec4 texel = texture(plumage, mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), mirrored));
    if (texel.a * on_plumage.a < 0.5) discard;
    pixel = vec4(to_display(from_texture(texel.rgb) * on_plumage.rgb + added), 1.0);
}
