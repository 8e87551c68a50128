#version 330
#include "common/lighting.glsl"
#include "birds/instance.glsl"
#include "birds/pose.glsl"
out float darkness;

void main() {
    Bird bird = this_bird();
    vec3 position, normal;
    pose(bird, position, normal);
    // The higher the bird, the more of the sun's disc shines past it.
    float height = bird.position.y / bird.span;
    darkness = height < 0.0 ? 0.0 : shadow_strength / (1.0 + height / 22.0);
#ifdef SEA
    darkness *= 1.0 - haze_share(distance(on_ground(bird.position), eye));
#endif
    gl_Position = to_clip(on_ground(placed(bird, position)));
    gl_Position.z = 0.0;  // never clipped; the fragment shader gives the depth
}
