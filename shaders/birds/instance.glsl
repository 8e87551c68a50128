// Decodes a bird's record and interpolates between its two steps. Needs frame_uniforms.glsl and bird_attributes.glsl.
#include "birds/bird.glsl"
uniform float lag;            // from 0, the latest step, to 1, the step before
uniform vec3 period;          // of a wrapped box, m; else 0
uniform float magnification;  // times life size

Bird decode_bird() {
    vec3 position = in_position_span.xyz - lag * in_move_phase.xyz;
    if (period.x > 0.0) position -= period * floor(position / period + vec3(0.5, 0.0, 0.5));
    vec4 up_gait = mix(in_up_gait, in_old_up_gait, lag) / SNORM16_MAX;
    return place_bird(
        position,
        mix(in_heading_trait.xyz, in_old_heading_beats.xyz, lag),
        up_gait.xyz,
        abs(in_position_span.w),
        magnification,
        in_move_phase.w - lag * in_old_heading_beats.w * (SCALAR_RANGE / SNORM16_MAX),
        SCALAR_RANGE * up_gait.w,
        in_heading_trait.w / SNORM16_MAX,
        in_paint * in_paint * vec4(vec3(MAX_PAINT), 1.0) / (255.0 * 255.0)
    );
}
