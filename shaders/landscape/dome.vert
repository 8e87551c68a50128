#version 330
// The sky dome and the ridges on the horizon. They are infinitely far away, so their vertices are directions.
#include "generated/frame_uniforms.glsl"
#include "common/lighting.glsl"
in vec3 in_direction;
in float in_fog;
out vec3 direction;
out vec3 sky;
out float ridge_fog;
out float ridge_height;  // 0 at its foot and 1 at its crest

void main() {
    direction = in_direction;
    sky = sky_color(in_direction);
    ridge_fog = in_fog;
    ridge_height = float(in_direction.y > 0.0);
    gl_Position = (view_projection * vec4(in_direction, 0.0)).xyww * vec4(1.0, 1.0, 0.0, 1.0);
}
