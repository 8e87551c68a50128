#version 330
in float darkness;
out vec4 pixel;

void main() {
    pixel = vec4(0.0, 0.02, 0.05, darkness);
}
