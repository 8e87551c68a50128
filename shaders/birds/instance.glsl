// Decodes a bird's record and interpolates between its two steps. Needs frame_uniforms.glsl and bird_attributes.glsl.
uniform float lag;            // from 0, the latest step, to 1, the step before
uniform vec3 period;          // of a wrapped box, m; else 0
uniform float magnification;  // times life size

struct Bird {
    vec3 position;
    float span;        // as drawn, m
    mat3 rotation;     // its columns are left, up and heading
    float wing_phase;  // wingbeats so far
    float gait;        // the integer part is a clip, and the fraction blends in the next
    float clip_trait;  // from 0 to 1, fixed for life; offsets the phase of slow clips
    vec4 paint;        // with alpha 0 it tints the plumage, and with alpha 1 it replaces it
};

Bird decode_bird() {
    vec3 position = in_position_span.xyz - lag * in_move_phase.xyz;
    if (period.x > 0.0) position -= period * floor(position / period + vec3(0.5, 0.0, 0.5));
    vec3 heading = normalize(mix(in_heading_trait.xyz, in_old_heading_beats.xyz, lag) + 1e-7);
    vec4 up_gait = mix(in_up_gait, in_old_up_gait, lag) / SNORM16_MAX;
    vec3 left = normalize(cross(up_gait.xyz, heading) + 1e-7);
    return Bird(
        position,
        magnification * abs(in_position_span.w),
        mat3(left, cross(heading, left), heading),
        in_move_phase.w - lag * in_old_heading_beats.w * (SCALAR_RANGE / SNORM16_MAX),
        SCALAR_RANGE * up_gait.w,
        in_heading_trait.w / SNORM16_MAX,
        in_paint * in_paint * vec4(vec3(MAX_PAINT), 1.0) / (255.0 * 255.0)
    );
}

vec3 model_to_world(Bird bird, vec3 position) {
    return bird.position + bird.span * (bird.rotation * position);
}
