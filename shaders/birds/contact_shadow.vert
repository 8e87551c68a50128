#version 330
#include "common/lighting.glsl"
#include "birds/instance.glsl"
// The dark spot under a sitting bird's feet, which is there in the shade too.
out vec2 across;
out float darkness;

const float STANDING_HEIGHT = 0.147;  // wingspans; a hair less than in flock3d/scene/world/perches.py

void main() {
    Bird bird = this_bird();
    across = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    darkness = 0.6 * clamp(bird.gait - 3.0, 0.0, 1.0);
    vec3 offset = vec3(0.075 * across.x, -STANDING_HEIGHT, 0.045 * across.y) * step(0.01, darkness);
    gl_Position = to_clip(bird.position + bird.span * (bird.turn * offset));
}
