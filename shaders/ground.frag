#version 330
#include "stage.glsl"
#include "land.glsl"
uniform sampler2D noise;
in vec3 direction;
in vec3 air;
out vec4 pixel;

void main() {
    vec2 offset = direction.xz * eye.y / max(-direction.y, 1e-5);
    vec2 place = eye.xz + offset;
    vec2 fields = texture(noise, place / 260.0).rg;
    float dryness = 0.5 + 2.0 * (fields.x - 0.5), tone = 0.7 + 0.6 * fields.y;
#ifdef FINE
    vec2 grass = texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * place / 17.0).gb;
    dryness += 0.9 * (grass.x - 0.5);
    tone *= 0.6 + 0.8 * grass.y;
#endif
    vec3 color = mix(LUSH, DRY, clamp(dryness, 0.0, 1.0)) * tone * light_on_ground();
    // Haze is reckoned as from some height, or from the ground the horizon would be a hard edge.
    float distance = length(offset) * max(1.0, 7.0 / eye.y);
    pixel = vec4(to_display(mix(color, ground_mist(air), MOST_HAZE * distance / (distance + MOST_HAZE * haze_distance))), 1.0);
}
