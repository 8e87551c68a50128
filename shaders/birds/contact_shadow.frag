#version 330
in vec2 corner;
in float opacity;
out vec4 frag_color;

void main() {
    frag_color = vec4(vec3(0.0), opacity * (1.0 - smoothstep(0.1, 1.0, length(corner))));
}
