#version 330
flat in vec4 color;
flat in vec3 disc;  // centre and radius, pixels
out vec4 frag_color;

void main() {
    vec2 offset = (gl_FragCoord.xy - disc.xy) / disc.z;
    frag_color = vec4(color.rgb, color.a * max(1.0 - dot(offset, offset), 0.0));
}
