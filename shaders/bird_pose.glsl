// Posing and placing one bird. In the model the beak points along +z, the left wing along +x, and the span is 1.
uniform float sitting_pitch;  // radians

in vec3 in_position;
in vec3 in_normal;
in vec3 in_sitting_position;
in vec3 in_sitting_normal;
in vec2 in_rig;  // 1 for a wing and -1 to bend; does it take the sitting pose before touchdown

const vec2 SHOULDER = vec2(0.04, 0.025);
const float ARM = 0.17;  // from the shoulder to the wrist
const float BODY = 0.06;  // to each side of the spine, of a model that flaps by bending

mat2 rotation(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, s, -s, c);
}

// The arm swings about the shoulder, and the hand trails it: it droops and tucks in on the way up.
void flap(inout vec3 position, inout vec3 normal, float beat, float stroke, float diving) {
    float side = position.x < 0.0 ? -1.0 : 1.0;
    vec2 point = vec2(abs(position.x), position.y) - SHOULDER;
    float hand = smoothstep(ARM - 0.04, ARM + 0.08, point.x);
    float rising = stroke * max(cos(beat), 0.0);
    float stoop = (1.0 - stroke) * smoothstep(0.3, 0.8, diving);
    float arm_angle = (0.14 + 0.06 * stroke + 0.72 * stroke * sin(beat)) * smoothstep(-0.02, 0.03, point.x);
    float hand_angle = hand * (-0.16 + 0.5 * stroke * sin(beat - 1.3));
    vec2 from_wrist = point - vec2(ARM, 0.0);
    position.z -= hand * from_wrist.x * (0.45 * rising + 0.18 * (1.0 - stroke) + 0.7 * stoop);
    from_wrist.x *= 1.0 - hand * (0.25 * rising + 0.6 * stoop);
    point = rotation(arm_angle) * (vec2(ARM, 0.0) + rotation(hand_angle) * from_wrist) + SHOULDER;
    position.xy = vec2(side * point.x, point.y);
    normal.xy = rotation(side * (arm_angle + hand_angle)) * normal.xy;
}

// With no joints to go by, a wave runs out along each side.
void bend(inout vec3 position, inout vec3 normal, float beat, float stroke) {
    float side = position.x < 0.0 ? -1.0 : 1.0, reach = max(abs(position.x) - BODY, 0.0);
    float angle = 0.65 * stroke * sin(beat - 2.0 * reach) * smoothstep(0.0, 0.2, reach);
    position.xy += reach * vec2(side * (cos(angle) - 1.0), sin(angle));
    normal.xy = rotation(side * angle) * normal.xy;
}

void pose(Bird bird, out vec3 position, out vec3 normal) {
    position = in_position;
    normal = in_normal;
    float beat = 6.2831853 * bird.phase, stroke = smoothstep(0.2, 0.8, bird.effort);
    float fold = smoothstep(0.0, 1.0, bird.fold), flare = bird.flare;
    if (in_rig.x > 0.5) flap(position, normal, beat, stroke, -bird.turn[2].y);
    else if (in_rig.x < -0.5) bend(position, normal, beat, stroke);
    mat2 rearing = rotation(-sitting_pitch * flare);
    position.yz = rearing * position.yz;
    normal.yz = rearing * normal.yz;
    if (in_rig.y > 0.5) {
        position = mix(in_position, in_sitting_position, flare);
        normal = mix(in_normal, in_sitting_normal, flare);
    } else {
        position = mix(position, in_sitting_position, fold);
        normal = mix(normal, in_sitting_normal, fold);
    }
    position = bird.position + bird.span * (bird.turn * position);
    normal = bird.turn * normal;
}
