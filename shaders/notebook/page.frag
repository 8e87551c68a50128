#version 330
#include "generated/frame_uniforms.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
uniform sampler2D noise;
uniform vec2 half_size;      // of the page, m
uniform float margin_x;      // m
uniform float first_line_z;  // m
uniform float line_spacing;  // m
in vec3 direction;
out vec4 frag_color;

// The fraction of a pixel where a signed distance is negative.
float coverage(float signed_distance, float pixel_size) {
    return clamp(0.5 - signed_distance / pixel_size, 0.0, 1.0);
}

void main() {
    vec2 xz = eye.xz + direction.xz * eye.y / max(-direction.y, 1e-4 * length(direction));
    float pixel_size = length(fwidth(xz));
    float unit = half_size.y / 24.0;  // details scale with the page

    // The wooden desk.
    vec4 grain = texture(noise, xz / (unit * vec2(700.0, 45.0)));
    vec3 color = mix(vec3(0.13, 0.062, 0.026), vec3(0.30, 0.16, 0.07), 0.5 + 1.6 * (grain.g - 0.5) + grain.b - 0.5);

    // The signed distance to the paper, which has round corners and punched holes, and its shadow on the desk.
    vec2 outside = abs(xz) - half_size;
    vec2 from_hole = vec2(xz.x + half_size.x - 2.0 * unit, mod(xz.y, 6.0 * unit) - 3.0 * unit);
    float to_paper = max(length(max(outside, 0.0)) - 0.6 * unit, 0.65 * unit - length(from_hole));
    color *= 1.0 - 0.5 * exp(-max(to_paper, 0.0) / (0.5 * unit));

    // The paper, its blue lines, which fade before they would alias, and its red margin.
    vec3 paper = vec3(0.88, 0.80, 0.60) * (0.97 + 0.06 * texture(noise, xz / (40.0 * unit)).b);
    float half_spacing = 0.5 * line_spacing;
    float to_line = abs(mod(xz.y - first_line_z + half_spacing, line_spacing) - half_spacing) - 0.02 * line_spacing;
    float is_ruled = step(first_line_z - half_spacing, xz.y);
    float line = coverage(to_line, pixel_size) * is_ruled * min(0.12 * line_spacing / pixel_size, 0.8);
    paper = mix(paper, vec3(0.22, 0.42, 0.72), line);
    float to_margin = abs(xz.x - margin_x + 0.7 * unit) - 0.05 * unit;
    paper = mix(paper, vec3(0.75, 0.12, 0.12), 0.8 * coverage(to_margin, pixel_size));

    vec3 up = vec3(0.0, 1.0, 0.0);
    color = mix(color, paper, coverage(to_paper, pixel_size)) * (ambient_light(up) + direct_light(up, 0.0));
    float horizon_fade = smoothstep(0.0, 0.2, -normalize(direction).y);
    frag_color = vec4(to_target(color * horizon_fade), 1.0);
}
