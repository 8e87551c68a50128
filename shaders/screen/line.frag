#version 330
in vec4 color;
in vec2 scaled_edge;
out vec4 frag_color;

void main() {
    vec2 edge = scaled_edge * gl_FragCoord.w;
    frag_color = vec4(color.rgb, color.a * clamp(edge.y - abs(edge.x), 0.0, 1.0));
}
