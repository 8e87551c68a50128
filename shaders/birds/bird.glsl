// One bird as it is drawn. Needs bird_attributes.glsl.

struct Bird {
    vec3 position;
    float span;        // as drawn, m
    mat3 rotation;     // its columns are left, up and heading
    float wing_phase;  // wingbeats so far
    float gait;        // the integer part is a clip, and the fraction blends in the next
    float clip_trait;  // from 0 to 1, fixed for life; offsets the phase of slow clips
    vec4 paint;        // with alpha 0 it tints the plumage, and with alpha 1 it replaces it
};

// `span` is its true one. A magnified bird is lifted as it lands, as by `standing_lifts` in
// flock3d/scene/creatures/creature.py.
Bird place_bird(
    vec3 position, vec3 heading, vec3 up, float span, float magnification,
    float wing_phase, float gait, float clip_trait, vec4 paint
) {
    heading = normalize(heading + 1e-7);
    vec3 left = normalize(cross(up, heading) + 1e-7);
    up = cross(heading, left);
    position += STANDING_HEIGHT * (magnification - 1.0) * smoothstep(2.0, 3.0, gait) * span * up;
    return Bird(position, magnification * span, mat3(left, up, heading), wing_phase, gait, clip_trait, paint);
}

vec3 model_to_world(Bird bird, vec3 position) {
    return bird.position + bird.span * (bird.rotation * position);
}
