#version 330
// The open sea. The sky shows through the waves only overhead, and the sun comes down in shafts.
#include "generated/frame_uniforms.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
uniform sampler2D noise;
in vec3 direction;
out vec4 frag_color;

void main() {
    vec3 ray = normalize(direction);
    float drift = 0.0;
#ifdef HIGH_EFFECTS
    drift = 0.012 * time;
#endif
    vec2 on_surface = ray.xz / (max(ray.y, 0.0) + 0.04);
    float waves = texture(noise, 0.3 * on_surface + drift).r + texture(noise, 0.41 * on_surface.yx - drift).r - 1.0;
    float in_window = smoothstep(0.3, 0.9, ray.y + 0.5 * waves);  // Snell's window
    float glitter = in_window * (2.0 * waves + 0.7 * exp(-11.0 * abs(waves)));
    vec3 around_sun = normalize(ray - dot(ray, to_light) * to_light + 1e-6);
    float shafts = max(textureLod(noise, 0.33 * around_sun.xz + 0.3 * drift, 1.5).g - 0.45, 0.0);
    shafts *= smoothstep(0.0, 0.6, ray.y) * (1.0 - smoothstep(0.85, 1.0, dot(ray, to_light)));
    vec3 color = sky_color(ray) * max(1.0 + glitter + 2.4 * shafts, 0.0);
    frag_color = vec4(to_dithered_target(color, gl_FragCoord.xy), 1.0);
}
