#version 330
uniform sampler2D source;
in vec2 uv;
out vec4 frag_color;

void main() {
#ifdef KEEP_ALPHA
    frag_color = texture(source, uv);
#else
    frag_color = vec4(texture(source, uv).rgb, 1.0);
#endif
}
