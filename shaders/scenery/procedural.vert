#version 330
#include "common/lighting.glsl"
#include "common/shadows.glsl"
// Wood, stone or leaves.
in vec3 in_position;
in vec3 in_normal;
in vec4 in_color;
in vec2 in_grain;
out vec3 position;
out vec3 normal;
out vec3 color;  // with LAVISH its own, and else as it is lit
out vec4 mist;
out vec2 grain;

void main() {
    position = in_position;
    normal = in_normal;
    grain = in_grain;
    mist = haze(position);
#ifdef LAVISH
    color = in_color.rgb;
#ifdef LEAVES
    // Gusts pass through the crown, and each leaf trembles in them.
    float gust = sin(0.9 * time - 0.35 * position.x + 0.2 * position.y) + 0.5 * sin(2.1 * time - 0.8 * position.z);
    position += grain.y * (0.3 * gust * vec3(1.0, 0.3, 0.4) + 0.12 * (1.0 + 0.5 * gust) * sin(6.0 * time + 40.0 * grain.x) * normal);
#endif
#else
    color = in_color.rgb * (sky_on(normal) + sun_on(normal, in_color.a) * sun_share(position, normal));
#endif
    gl_Position = to_clip(position);
}
