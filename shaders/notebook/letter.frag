#version 330
uniform sampler2D atlas;
in vec2 uv;
in vec3 ink;
out vec4 frag_color;

void main() {
    frag_color = vec4(ink, texture(atlas, uv, -0.6).r);  // the negative mipmap bias keeps small letters sharp
}
