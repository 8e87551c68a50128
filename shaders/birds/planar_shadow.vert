#version 330
// A bird's mesh, flattened onto the ground along the light.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "generated/bird_attributes.glsl"
#include "birds/instance.glsl"
#include "birds/pose.glsl"
flat out vec3 factor;

void main() {
    Bird bird = decode_bird();
    vec3 position, normal;
    pose_vertex(bird, position, normal);
    // The farther the bird is from its shadow, the more of the sun's disc shines past it.
    vec3 shadow = project_to_ground(bird.position);
    float strength = step(0.0, bird.position.y) / (1.0 + distance(bird.position, shadow) / (25.0 * bird.span));
    strength *= on_level_ground(shadow) * exp(-haze_density * distance(shadow, eye));
    factor = target_transmittance(mix(vec3(1.0), shadow_transmittance(), strength));
    gl_Position = to_clip(project_to_ground(model_to_world(bird, position)));
    gl_Position.z = 0.0;  // never clipped; the fragment shader sets the depth
}
