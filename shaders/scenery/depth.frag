#version 330
// For either shadow map. ALPHA_TEST cuts out the transparent parts of the texture.
uniform sampler2D base_color;
in vec2 uv;

void main() {
#ifdef ALPHA_TEST
    if (texture(base_color, uv).a < 0.5) discard;
#endif
}
