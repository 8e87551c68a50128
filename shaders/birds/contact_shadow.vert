#version 330
// The dark spot under a perched bird's feet. It stands for ambient occlusion, so it shows in the shade too.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "generated/bird_attributes.glsl"
#include "birds/instance.glsl"
out vec2 corner;  // from -1 to 1
out float opacity;

// Wingspans below the bird's centre: slightly less than a perched bird stands, to avoid z-fighting with the perch.
const float SHADOW_DROP = 0.147;

void main() {
    Bird bird = decode_bird();
    corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    opacity = 0.6 * clamp(bird.gait - 3.0, 0.0, 1.0);  // fades in from landing to perching
    // The quad of a bird in flight collapses to a point.
    vec3 offset = vec3(0.055 * corner.x, -SHADOW_DROP, 0.018 * corner.y) * step(0.01, opacity);
    gl_Position = to_clip(model_to_world(bird, offset));
}
