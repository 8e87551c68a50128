#version 330
#include "stage.glsl"
uniform sampler2D shade_map;
in vec2 uv;
out vec4 pixel;

void main() {
    pixel = vec4(0.0, 0.02, 0.05, shadow_strength * texture(shade_map, uv).a);
}
