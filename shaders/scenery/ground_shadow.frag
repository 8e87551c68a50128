#version 330
#include "common/lighting.glsl"
#include "common/shadows.glsl"
in vec3 position;
out vec4 pixel;

void main() {
    pixel = vec4(0.0, 0.02, 0.05, shadow_strength * (1.0 - past_scenery(position, to_light)));
#ifdef SEA
    pixel.a *= 1.0 - haze_share(distance(position, eye));
#endif
}
