#version 330
#include "common/lighting.glsl"
uniform sampler2D noise;
uniform vec2 half_size;  // of the page, m
uniform vec3 ruling;     // the x of the margin, the z of the first line, and the spacing, m
in vec3 direction;
out vec4 pixel;

// How much of a pixel lies where a distance is below zero.
float inside(float distance, float blur) {
    return clamp(0.5 - distance / blur, 0.0, 1.0);
}

void main() {
    vec2 place = eye.xz + direction.xz * eye.y / max(-direction.y, 1e-4 * length(direction));
    float blur = length(fwidth(place)), unit = half_size.y / 24.0;

    vec4 grain = texture(noise, place / (unit * vec2(700.0, 45.0)));
    vec3 color = mix(vec3(0.13, 0.062, 0.026), vec3(0.30, 0.16, 0.07), 0.5 + 1.6 * (grain.g - 0.5) + grain.b - 0.5);

    vec2 beyond = abs(place) - half_size;
    vec2 hole = vec2(place.x + half_size.x - 2.0 * unit, mod(place.y, 6.0 * unit) - 3.0 * unit);
    float edge = max(length(max(beyond, 0.0)) - 0.6 * unit, 0.65 * unit - length(hole));
    color *= 1.0 - 0.5 * exp(-max(edge, 0.0) / (0.5 * unit));

    vec3 paper = vec3(0.88, 0.80, 0.60) * (0.97 + 0.06 * texture(noise, place / (40.0 * unit)).b);
    float line = abs(mod(place.y - ruling.y + 0.5 * ruling.z, ruling.z) - 0.5 * ruling.z) - 0.02 * ruling.z;
    float ruled = inside(line, blur) * step(ruling.y - 0.5 * ruling.z, place.y) * min(0.12 * ruling.z / blur, 0.8);
    paper = mix(paper, vec3(0.22, 0.42, 0.72), ruled);
    paper = mix(paper, vec3(0.75, 0.12, 0.12), 0.8 * inside(abs(place.x - ruling.x + 0.7 * unit) - 0.05 * unit, blur));

    color = mix(color, paper, inside(edge, blur)) * light_on(vec3(0.0, 1.0, 0.0), 0.0);
    pixel = vec4(to_display(color * smoothstep(0.0, 0.2, -normalize(direction).y)), 1.0);
}
