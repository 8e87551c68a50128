#version 330
#include "stage.glsl"
uniform sampler2D noise;
in vec3 lit;
in vec3 air;
in vec2 grain;
in float height;
out vec4 pixel;

void main() {
    // First, since after a discard the derivatives that choose the mipmap are undefined.
    float tone = 0.1 + 1.8 * texture(noise, grain).g;
    if (height < 0.0) discard;
    pixel = vec4(to_display(lit * tone + air), 1.0);
}
