#version 330
flat in vec4 color;
flat in vec3 disc;
out vec4 frag_color;

void main() {
    float coverage = clamp((disc.z - distance(gl_FragCoord.xy, disc.xy)) / 1.2, 0.0, 1.0);
    frag_color = vec4(color.rgb, color.a * coverage);
}
