#version 330
in vec4 color;
noperspective in vec2 edge;
out vec4 frag_color;

void main() {
    frag_color = vec4(color.rgb, color.a * clamp(edge.y - abs(edge.x), 0.0, 1.0));
}
