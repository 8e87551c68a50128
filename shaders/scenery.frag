#version 330
#include "stage.glsl"
uniform sampler2D noise;
in vec3 lit;
in vec3 air;
in vec2 grain;
in float height;
out vec4 pixel;

void main() {
    if (height < 0.0) discard;
    pixel = vec4(to_display(lit * (0.1 + 1.8 * texture(noise, grain).g) + air), 1.0);
}
