#version 330
#include "stage.glsl"
uniform sampler2D plumage;
in vec2 uv;
in vec4 on_plumage;
in vec3 added;
out vec4 pixel;

void main() {
    vec4 texel = texture(plumage, uv);
    if (texel.a * on_plumage.a < 0.5) discard;
    // Outside a triangle, where multisampling also shades, the inputs can overshoot.
    pixel = vec4(to_display(max(from_texture(texel.rgb) * on_plumage.rgb + added, 0.0)), 1.0);
}
