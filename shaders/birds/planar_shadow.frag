#version 330
in float darkness;
out vec4 pixel;

void main() {
    pixel = vec4(0.0, 0.02, 0.05, darkness);
    // All at one depth, behind all but the landscape: the depth test then lets no pixel be darkened twice. A depth that is
    // interpolated would round differently from one triangle to the next.
    gl_FragDepth = 0.975;
}
