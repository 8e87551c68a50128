#version 330
// Every pixel that a sprite darkens gets the depth and the motion of the bird's centre.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "aovs/outputs.glsl"
#include "aovs/birds.glsl"
#include "birds/sprite.glsl"

void main() {
    Bird bird = bird_now();
    emit_vertex(bird.position, bird_later().position);
    gl_Position = clip;  // a sprite is filtered, and not multisampled
    gl_PointSize = sprite_side(sprite_area(bird, clip.w)) + 1.0;
    uv = vec2(0.0);
    opacity = 1.0;
    id = in_id_trait.x;
}
