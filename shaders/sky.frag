#version 330
#include "stage.glsl"
uniform sampler2D noise;
in vec3 direction;
in vec3 air;
out vec4 pixel;

void main() {
    vec3 ray = normalize(direction);
    vec3 color = air + (sunlight + 4.0 * glow) * 3.0 * smoothstep(0.99982, 0.99992, dot(ray, to_sun));
#ifdef FINE
    vec2 density = texture(noise, vec2(0.13, 0.17) * ray.xz / (ray.y + 0.13) + 0.37).ra;
    float cover = min(4.0 * clouds, 0.75) * smoothstep(0.0, 0.24, density.x - 0.76 + 0.38 * clouds) * smoothstep(0.0, 0.16, ray.y);
    vec3 cloud = 0.55 * air + 0.42 * sunlight + 0.35 * glow + 0.12 * skylight;
    color = mix(color, cloud * (1.0 + 1.6 * (density.y - density.x)), cover);
#endif
    // Dithering, or the gradient would show bands.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    pixel = vec4(to_display(color) + grain / 255.0, 1.0);
}
