#version 330
#include "stage.glsl"
in vec3 in_position;
in vec3 in_normal;
in vec4 in_color;
in vec2 in_grain;
out vec3 lit;
out vec3 air;
out vec2 grain;
out float height;

void main() {
    // A leaf is seen from either side.
    bool turned = in_color.a > 0.0 && dot(in_normal, eye - in_position) < 0.0;
    vec4 mist = haze(in_position);
    lit = in_color.rgb * light_on(turned ? -in_normal : in_normal, in_color.a) * (1.0 - mist.a);
    air = mist.rgb * mist.a;
    grain = in_grain;
    height = in_position.y;
    gl_Position = to_clip(in_position);
}
