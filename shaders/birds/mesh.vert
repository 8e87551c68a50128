#version 330
// A bird's mesh. It is lit per vertex, but with HIGH_EFFECTS the sun's light is left to the fragment shader.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
#include "generated/bird_attributes.glsl"
#include "birds/instance.glsl"
#include "birds/pose.glsl"
#include "birds/plumage.glsl"
uniform bool two_sided;
uniform float translucency;  // of the wings; 0 for a model without feathers
in vec2 in_uv;
in vec4 in_color;
out vec2 uv;
centroid out vec4 color_scale;   // multiplies the texture
centroid out vec3 color_offset;  // haze or paint, added to it
#ifdef HIGH_EFFECTS
centroid out vec3 position;
centroid out vec3 normal;
centroid out vec3 tint;
centroid out vec2 feathers;  // how translucent they are here, and how much of the colour they make up
flat out float gloss;        // from 0, matte, to 1
#endif

void main() {
    Bird bird = decode_bird();
#ifndef HIGH_EFFECTS
    vec3 position, normal, tint;
    vec2 feathers;
#endif
    pose_vertex(bird, position, normal);
    float spread_wing = smoothstep(0.07, 0.2, abs(position.x));
    position = model_to_world(bird, position);
    normal = normalize(bird.rotation * normal + 1e-6);
    vec3 to_eye = normalize(eye - position + 1e-7);
    if (two_sided && dot(normal, to_eye) < 0.0) normal = -normal;

    vec4 haze = bird_haze(position);
    float plumage_weight = (1.0 - haze.a) * (1.0 - bird.paint.a);
    tint = in_color.rgb * bird.paint.rgb * plumage_weight;
    feathers = vec2(translucency * spread_wing, sign(translucency) * plumage_weight);
    vec3 light = creature_ambient_light(normal, to_eye);
#ifdef HIGH_EFFECTS
    // A sheen shows a near bird's form, but only pales a far one into its background.
    gloss = smoothstep(0.03, 0.12, bird.span * focal_length / (viewport.y * distance(eye, bird.position)));
#else
    light += direct_light(normal, feathers.x) * sun_visibility(position, normal);
#endif
    color_scale = vec4(tint * light, in_color.a);
    // Paint encodes a value, so it is only slightly shaded, and the same at any time of day.
    color_offset = mix(haze.rgb * haze.a, bird.paint.rgb * (0.68 + 0.22 * normal.y), bird.paint.a);
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    gl_Position = to_clip(position);
}
