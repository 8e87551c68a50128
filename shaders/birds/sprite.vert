#version 330
// A bird of a few pixels is a point sprite that covers as much as its mesh would, so a flock darkens where it banks.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "generated/bird_attributes.glsl"
#include "birds/instance.glsl"
#include "birds/plumage.glsl"
#include "birds/sprite.glsl"
uniform vec3 plumage;  // the model's mean colour
flat out vec4 color;
flat out vec3 square;

// With multisampling, a point has to cover the whole of its outermost pixels.
#ifdef HIGH_EFFECTS
const float SPRITE_MARGIN = 2.0;
#else
const float SPRITE_MARGIN = 1.0;
#endif
const float MIN_PAINTED_AREA = 0.7;  // square pixels; paint encodes a value, which has to stay legible

void main() {
    Bird bird = decode_bird();
    vec3 to_eye = normalize(eye - bird.position + 1e-7);
    gl_Position = to_clip(bird.position);
    float area = max(sprite_area(bird, gl_Position.w), MIN_PAINTED_AREA * bird.paint.a);
    float side = sprite_side(area);
    square = vec3((0.5 + 0.5 * gl_Position.xy / gl_Position.w) * viewport, side);
    gl_PointSize = side + SPRITE_MARGIN;

    float opacity = min(area / (side * side), 1.0);
    color.a = mix(target_opacity(opacity), opacity, bird.paint.a);
    color.a *= float(in_position_span.w > 0.0);  // or else the bird has a mesh, or is hidden
    vec4 haze = bird_haze(bird.position);
    vec3 lit = mix(plumage * bird.paint.rgb * far_bird_light(bird.rotation, to_eye), haze.rgb, haze.a);
    color.rgb = to_target(mix(lit, PAINT_SHADE * bird.paint.rgb, bird.paint.a));
}
