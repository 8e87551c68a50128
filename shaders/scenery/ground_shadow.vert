#version 330
// A quad on the ground that receives the scenery's shadows.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
uniform vec4 bounds;  // min x, min z, max x, max z, m
out vec3 position;

void main() {
    position = vec3(mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)), 0.0).xzy;
    gl_Position = to_clip(position);
}
