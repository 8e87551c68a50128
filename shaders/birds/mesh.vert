#version 330
// A bird's mesh, lit per vertex. HIGH_EFFECTS leaves shadows and the specular highlight to the fragment shader.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
#include "generated/bird_attributes.glsl"
#include "birds/instance.glsl"
#include "birds/pose.glsl"
uniform bool two_sided;
uniform float translucency;  // of the wings
in vec2 in_uv;
in vec4 in_color;
out vec2 uv;
out vec4 color_scale;   // multiplies the texture
out vec3 color_offset;  // fog or paint, added to it
#ifdef HIGH_EFFECTS
out vec3 position;
out vec3 normal;
out vec3 sun_scale;  // added to color_scale where the sun reaches
out float gloss;
#endif

void main() {
    Bird bird = decode_bird();
#ifndef HIGH_EFFECTS
    vec3 position, normal;
#endif
    pose_vertex(bird, position, normal);
    float wing_translucency = translucency * smoothstep(0.07, 0.12, abs(position.x));
    position = model_to_world(bird, position);
    normal = normalize(bird.rotation * normal + 1e-6);
    if (two_sided && dot(normal, eye - position) < 0.0) normal = -normal;

    vec4 fog = fog_at(position) * vec4(1.0, 1.0, 1.0, BIRD_FOG_SCALE);
    float plumage_weight = (1.0 - fog.a) * (1.0 - bird.paint.a);
    vec3 tint = in_color.rgb * bird.paint.rgb * plumage_weight;
    vec3 ambient = creature_ambient_light(normal, position);
    vec3 direct = direct_light(normal, wing_translucency);
#ifdef HIGH_EFFECTS
    color_scale = vec4(tint * ambient, in_color.a);
    sun_scale = tint * direct;
    gloss = plumage_weight;
#else
    color_scale = vec4(tint * (ambient + direct * sun_visibility(position, normal)), in_color.a);
#endif
    // Paint encodes a value, so it is only slightly shaded, and the same at any time of day.
    color_offset = mix(fog.rgb * fog.a, bird.paint.rgb * (0.68 + 0.22 * normal.y), bird.paint.a);
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    gl_Position = to_clip(position);
}
