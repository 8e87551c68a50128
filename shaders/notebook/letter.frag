#version 330
uniform sampler2D atlas;
in vec2 uv;
in vec3 ink;
out vec4 pixel;

void main() {
    pixel = vec4(ink, texture(atlas, uv, -0.6).r);
}
