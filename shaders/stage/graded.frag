#version 330
// The sky and the land, from a panorama that is already lit and graded.
uniform sampler2D panorama;  // premultiplied
in vec2 uv;
out vec4 frag_color;

void main() {
    frag_color = textureLod(panorama, uv, 0.0);
}
