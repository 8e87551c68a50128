#version 330
// A quad on the ground that receives the scenery's shadows.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
uniform vec4 bounds;  // min x, min z, max x, max z, m
out vec3 position;
flat out vec3 sky_share;  // of the light on the ground

void main() {
    position = vec3(mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)), 0.0).xzy;
    sky_share = shadow_transmittance();
    gl_Position = to_clip(position);
}
