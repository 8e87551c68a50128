#version 330
#include "generated/frame_uniforms.glsl"
#include "common/film.glsl"
#include "common/lighting.glsl"
#include "generated/shadow_uniforms.glsl"
#include "common/shadows.glsl"
#include "common/base_color.glsl"
uniform float clip_height;  // m; anything lower is underground
in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 tint;
in vec3 haze_tint;
out vec4 frag_color;

void main() {
    vec4 albedo = sample_base_color(uv) * tint;
    // An imported mesh may have either winding, so the visible side comes from screen-space derivatives.
    vec3 face_normal = cross(dFdx(position), dFdy(position));
    face_normal *= sign(dot(face_normal, eye - position));
    vec3 unit_normal = normalize(normal + 1e-6) * (dot(normal, face_normal) < 0.0 ? -1.0 : 1.0);
    if (albedo.a < 0.5 || position.y < clip_height) discard;
    vec3 light = ambient_light(unit_normal) + direct_light(unit_normal, 0.0) * sun_visibility(position, unit_normal);
    float transmittance = exp(-haze_density * distance(position, eye));
    frag_color = vec4(to_target(mix(haze_tint, albedo.rgb * light, transmittance)), 1.0);
}
