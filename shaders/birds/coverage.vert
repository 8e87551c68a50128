#version 330
// A quad over the part of the picture that far birds cover, at their mean distance.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "birds/plumage.glsl"
uniform vec4 bounds;   // left, bottom, right and top, pixels
uniform vec3 center;   // of the birds, m
uniform vec3 plumage;  // the model's mean colour
flat out vec3 color;

void main() {
    vec2 pixel = mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    vec4 clip = to_clip(center);
    gl_Position = vec4(2.0 * pixel / viewport - 1.0, clamp(clip.z / clip.w, -1.0, 1.0), 1.0);
    vec4 haze = bird_haze(center);
    color = to_target(mix(plumage * far_bird_light(mat3(1.0), normalize(eye - center)), haze.rgb, haze.a));
}
