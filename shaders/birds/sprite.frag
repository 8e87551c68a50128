#version 330
flat in vec4 color;
flat in vec3 spot;
out vec4 pixel;

void main() {
    pixel = vec4(color.rgb, color.a * clamp((spot.z - distance(gl_FragCoord.xy, spot.xy)) / 1.2, 0.0, 1.0));
}
