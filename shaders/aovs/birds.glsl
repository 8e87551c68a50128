// A bird at two moments, from a record of `graphics/instancing/motion.py`.
#include "generated/bird_attributes.glsl"
#include "birds/bird.glsl"
uniform float magnification;
uniform float later_magnification;
in vec4 in_now_position_span;
in vec4 in_now_heading_phase;
in vec4 in_now_up_gait;
in vec4 in_later_position_span;
in vec4 in_later_heading_phase;
in vec4 in_later_up_gait;
in vec2 in_id_trait;

Bird bird_of(vec4 position_span, vec4 heading_phase, vec4 up_gait, float scale) {
    return place_bird(
        position_span.xyz, heading_phase.xyz, up_gait.xyz, position_span.w, scale,
        heading_phase.w, up_gait.w, in_id_trait.y, vec4(0.0)
    );
}

Bird bird_now() {
    return bird_of(in_now_position_span, in_now_heading_phase, in_now_up_gait, magnification);
}

Bird bird_later() {
    return bird_of(in_later_position_span, in_later_heading_phase, in_later_up_gait, later_magnification);
}
