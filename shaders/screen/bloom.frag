#version 330
// One step down or up a pyramid of ever blurrier copies: four bilinear taps make a tent filter.
uniform sampler2D source;
uniform vec2 reach;  // of the taps, in texture coordinates
in vec2 uv;
out vec4 frag_color;

void main() {
    vec2 across = vec2(reach.x, -reach.y);
    frag_color = 0.25 * (textureLod(source, uv - reach, 0.0) + textureLod(source, uv + reach, 0.0)
        + textureLod(source, uv - across, 0.0) + textureLod(source, uv + across, 0.0));
}
