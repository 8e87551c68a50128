#version 330
in float opacity;
out vec4 frag_color;

void main() {
    frag_color = vec4(0.0, 0.02, 0.05, opacity);
    // One constant depth, behind everything but the terrain, so that the depth test darkens no pixel twice.
    // An interpolated depth would round differently from one triangle to the next.
    gl_FragDepth = 0.975;
}
