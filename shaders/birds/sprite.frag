#version 330
// A square filtered by a box of one pixel. Wherever it lies, its pixels sum to its area, so it cannot shimmer.
flat in vec4 color;
flat in vec3 square;  // centre and side, pixels; the side is at least 1
out vec4 frag_color;

void main() {
    vec2 overlap = clamp(0.5 * (square.z + 1.0) - abs(gl_FragCoord.xy - square.xy), 0.0, 1.0);
    frag_color = vec4(color.rgb, color.a * overlap.x * overlap.y);
}
