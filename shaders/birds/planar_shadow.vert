#version 330
// A bird's mesh, flattened onto the ground along the light.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
#include "generated/bird_attributes.glsl"
#include "birds/instance.glsl"
#include "birds/pose.glsl"
out float opacity;

void main() {
    Bird bird = decode_bird();
    vec3 position, normal;
    pose_vertex(bird, position, normal);
    // The higher the bird, the more of the sun's disc shines past it.
    float height = bird.position.y / bird.span;
    opacity = height < 0.0 ? 0.0 : shadow_strength / (1.0 + height / 22.0);
#ifdef SEA
    opacity *= 1.0 - fog_factor(distance(project_to_ground(bird.position), eye));
#endif
    gl_Position = to_clip(project_to_ground(model_to_world(bird, position)));
    gl_Position.z = 0.0;  // never clipped; the fragment shader sets the depth
}
