#version 330
uniform sampler2D picture;
in vec2 uv;
out vec4 pixel;

void main() {
    pixel = texture(picture, uv);
#ifndef SEE_THROUGH
    pixel.a = 1.0;
#endif
}
