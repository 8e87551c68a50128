#version 330
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "aovs/outputs.glsl"
#include "aovs/birds.glsl"
#include "birds/pose.glsl"
uniform vec4 later_clips[6];  // as `clips`, by the later clock
in vec2 in_uv;
in vec4 in_color;

void main() {
    Bird bird = bird_now();
    Bird later = bird_later();
    vec3 position, later_position, normal;
    pose_vertex(bird, position, normal);
    int gait = lower_gait(later);
    blend_clips(later_clips[gait], later_clips[gait + 1], later, later_position, normal);
    emit_vertex(model_to_world(bird, position), model_to_world(later, later_position));
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    opacity = in_color.a;
    id = in_id_trait.x;
}
