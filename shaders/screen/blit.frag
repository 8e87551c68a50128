#version 330
uniform sampler2D picture;
in vec2 uv;
out vec4 pixel;

void main() {
#ifdef SEE_THROUGH
    pixel = texture(picture, uv);
#else
    pixel = vec4(texture(picture, uv).rgb, 1.0);
#endif
}
