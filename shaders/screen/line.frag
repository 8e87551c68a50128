#version 330
in vec4 color;
noperspective in vec2 edge;
out vec4 pixel;

void main() {
    pixel = vec4(color.rgb, color.a * clamp(edge.y - abs(edge.x), 0.0, 1.0));
}
