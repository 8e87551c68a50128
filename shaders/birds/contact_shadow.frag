#version 330
in vec2 across;
in float darkness;
out vec4 pixel;

void main() {
    pixel = vec4(0.0, 0.005, 0.01, darkness * (1.0 - smoothstep(0.1, 1.0, length(across))));
}
