#version 330
// A bird of a few pixels is a point sprite that covers as much as its mesh would, so a flock darkens where it banks.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "generated/bird_attributes.glsl"
#include "birds/instance.glsl"
#include "birds/plumage.glsl"
uniform vec3 plumage;           // the model's mean colour
uniform sampler3D silhouettes;  // see `graphics/silhouettes.py`
flat out vec4 color;
flat out vec3 square;

// With multisampling, a point has to cover the whole of its outermost pixels.
#ifdef HIGH_EFFECTS
const float SPRITE_MARGIN = 2.0;
#else
const float SPRITE_MARGIN = 1.0;
#endif
const float MAX_FILL = 0.5;          // of its square
const float MAX_SIDE = 6.0;          // pixels; limits a near bird that the triangle budget left without a mesh
const float MIN_PAINTED_AREA = 0.7;  // square pixels; paint encodes a value, which has to stay legible

// In square wingspans. `view` is in the bird's frame.
float silhouette_area(vec3 view, float gait) {
    view *= view.y < 0.0 ? -1.0 : 1.0;
    vec2 folded = vec2(0.5 + 0.5 * view.z / (abs(view.x) + abs(view.z) + 1e-6), view.y);
    vec3 size = vec3(textureSize(silhouettes, 0));
    return textureLod(silhouettes, (vec3(folded * (size.xy - 1.0), gait) + 0.5) / size, 0.0).r;
}

void main() {
    Bird bird = decode_bird();
    vec3 to_eye = normalize(eye - bird.position + 1e-7);
    gl_Position = to_clip(bird.position);
    float span = bird.span * focal_length / gl_Position.w;
    // Away from the middle of the picture, the projection stretches a bird along the radius.
    float stretch = distance(eye, bird.position) / gl_Position.w;
    float area = silhouette_area(to_eye * bird.rotation, bird.gait) * span * span * stretch;
    area = max(area, MIN_PAINTED_AREA * bird.paint.a);
    float side = clamp(sqrt(area / MAX_FILL), 1.0, MAX_SIDE);
    square = vec3((0.5 + 0.5 * gl_Position.xy / gl_Position.w) * viewport, side);
    gl_PointSize = side + SPRITE_MARGIN;

    float opacity = min(area / (side * side), 1.0);
    color.a = mix(target_opacity(opacity), opacity, bird.paint.a);
    color.a *= float(in_position_span.w > 0.0);  // or else the bird has a mesh, or is hidden
    vec4 haze = bird_haze(bird.position);
    vec3 lit = mix(plumage * bird.paint.rgb * far_bird_light(bird.rotation, to_eye), haze.rgb, haze.a);
    color.rgb = to_target(mix(lit, PAINT_SHADE * bird.paint.rgb, bird.paint.a));
}
