// One bird, as it is and as it was a step ago. flock3d/graphics/instances.py packs these.
uniform float lag;     // how far back toward the older to draw it, from 0 to 1
uniform vec3 period;   // of a wrapped box, m; else 0
uniform float focal_length;  // pixels
uniform float magnified;     // times life size
uniform float longest_side;  // spans

const float TRUE_SIZE_FROM = 11.0;  // pixels

in vec4 in_place;  // position and wingspan, m; the span is negative in the dot of a bird that also has a mesh
in vec4 in_move;   // since the older, m; and the wingbeats so far
in vec4 in_heading;      // and its trait
in vec4 in_old_heading;  // and the wingbeats since
in vec4 in_up;           // and its gait
in vec4 in_old_up;
in vec4 in_paint;

struct Bird {
    vec3 position;
    float span;
    mat3 turn;    // its left, up and heading
    float beats;
    float gait;
    float trait;  // from 0 to 1, for life
    vec4 paint;   // with alpha 0 it tints the plumage, with alpha 1 it replaces it
};

Bird this_bird() {
    vec3 position = in_place.xyz - lag * in_move.xyz;
    if (period.x > 0.0) position -= period * floor(position / period + vec3(0.5, 0.0, 0.5));
    vec3 heading = normalize(mix(in_heading.xyz, in_old_heading.xyz, lag) + 1e-7);
    vec4 up = mix(in_up, in_old_up, lag) / 32767.0;
    vec3 left = normalize(cross(up.xyz, heading) + 1e-7);
    // The eye picks out a far bird long after its share of a pixel has faded, so far birds shrink more slowly.
    float too_small = TRUE_SIZE_FROM * distance(position, eye) / (magnified * longest_side * abs(in_place.w) * focal_length);
    return Bird(
        position,
        magnified * abs(in_place.w) * pow(max(too_small, 1.0), 0.33),
        mat3(left, cross(heading, left), heading),
        in_move.w - lag * in_old_heading.w * (8.0 / 32767.0),
        8.0 * up.w,
        in_heading.w / 32767.0,
        in_paint * in_paint * vec4(4.0, 4.0, 4.0, 1.0) / (255.0 * 255.0)
    );
}
