#version 330
#include "common/lighting.glsl"
// The sky and the far ridges lie infinitely far away: their vertices are directions.
in vec3 in_direction;
in float in_haze;
out vec3 direction;
out vec3 air;
out float hill_haze;
out float rise;  // of a hill: 0 at its foot and 1 at its ridge

void main() {
    direction = in_direction;
    air = sky_color(in_direction);
    hill_haze = in_haze;
    rise = float(in_direction.y > 0.0);
    gl_Position = (clip_from_offset * vec4(in_direction, 0.0)).xyww * vec4(1.0, 1.0, 0.0, 1.0);
}
