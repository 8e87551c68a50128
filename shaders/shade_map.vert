#version 330
#include "stage.glsl"
// Flattens the scenery along the sun's rays onto a map of the ground.
uniform vec4 mapped;  // the lowest x and z, then the highest, m
in vec3 in_position;

void main() {
    gl_Position = vec4(2.0 * (on_ground(max(in_position, vec3(-1e9, 0.0, -1e9))).xz - mapped.xy) / (mapped.zw - mapped.xy) - 1.0, 0.0, 1.0);
}
