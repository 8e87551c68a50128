#version 330
#include "stage.glsl"
// Lays the map of the scenery's shadows on the ground.
uniform vec4 mapped;  // the lowest x and z, then the highest, m
out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = to_clip(vec3(mix(mapped.xy, mapped.zw, uv), 0.0).xzy);
}
