#version 330
#include "common/lighting.glsl"
#include "landscape/terrain.glsl"
in vec3 in_direction;  // times its distance from the origin, in flat radii
out vec3 position;
out vec3 light;
out vec3 air;

void main() {
    vec2 place = in_direction.xz * flat_radius;
    position = vec3(place, height_of_land(place)).xzy;
    float stride = 0.05 * length(place) + 1.0;
    vec2 slope = vec2(height_of_land(place + vec2(stride, 0.0)), height_of_land(place + vec2(0.0, stride))) - position.y;
    // Slopes are lit as if steeper, so that gentle hills still show their shape.
    light = light_on(normalize(vec3(-2.5 * slope, stride).xzy), 0.0);
    air = ground_mist(haze(position).rgb);
    gl_Position = to_landscape_clip(position);
}
