#version 330
// Draws scenery into its shadow map.
uniform mat4 to_map;  // from model space
in vec3 in_position;
in vec2 in_uv;
out vec2 uv;

void main() {
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    gl_Position = vec4(2.0 * (to_map * vec4(in_position, 1.0)).xyz - 1.0, 1.0);
}
