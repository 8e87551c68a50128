#version 330
#include "stage.glsl"
#include "bird_pose.glsl"
out float darkness;

void main() {
    vec3 position, normal;
    pose(position, normal);
    // The higher the bird, the more of the sun's disc shines past it.
    float height = in_place.y / in_place.w;
    darkness = height < 0.0 ? 0.0 : shadow_strength / (1.0 + height / 22.0);
    gl_Position = to_clip(on_ground(position));
    // All at one depth, behind everything: the depth test then lets no pixel be darkened twice.
    gl_Position.z = gl_Position.w * 0.999999;
}
