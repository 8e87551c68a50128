#version 330
// The channels of `graphics/aovs.py`. Clip coordinates are linear over a triangle, so the motion is exact within one.
#include "generated/frame_uniforms.glsl"
#include "common/film.glsl"
#include "common/base_color.glsl"
in vec4 clip;
in vec4 later_clip;
in vec2 uv;
in float opacity;
flat in float id;
out vec4 aovs;

void main() {
#ifndef SPRITE
    if (sample_base_color(uv).a * opacity < 0.5) discard;
#endif
    // A point that will be behind the camera has no place in the later picture.
    vec2 motion = later_clip.w > 0.0 ? later_clip.xy / later_clip.w - clip.xy / clip.w : vec2(0.0);
    aovs = vec4(0.5 * viewport * motion, clip.w, id);
}
