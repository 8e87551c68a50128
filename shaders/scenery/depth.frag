#version 330
uniform sampler2D picture;
in vec2 uv;

void main() {
#ifdef CUT_OUT
    if (texture(picture, uv).a < 0.5) discard;
#endif
}
