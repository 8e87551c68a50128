#version 330
// A bird of a few pixels is a soft point sprite with the same coverage as its mesh, so flocks darken where they bank.
// With REFLECTION it is the bird's mirror image in the marsh's water.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "common/lighting.glsl"
#include "landscape/terrain.glsl"
#include "generated/bird_attributes.glsl"
#include "birds/instance.glsl"
uniform vec3 plumage;     // the model's mean colour
uniform vec3 silhouette;  // its area seen from the side, from above and from the front, in square wingspans
flat out vec4 color;
flat out vec3 disc;  // centre and radius, pixels

const float MAX_SPAN = 9.0;   // pixels; limits a near bird that the triangle budget left without a mesh
const float MIN_AREA = 0.45;  // square pixels, of a bird seen at its broadest

void main() {
    Bird bird = decode_bird();
#ifdef REFLECTION
    bird.position.y *= -1.0;
    vec2 on_water = mix(eye.xz, bird.position.xz, eye.y / (eye.y - min(bird.position.y, 0.0)));
    float is_water = smoothstep(0.0, 0.02, -reed_mask(on_water, ground_noise(on_water)));
    float opacity = 0.55 * is_water * step(bird.position.y, 0.0);
#else
    float opacity = step(0.0, in_position_span.w);  // a negative span marks a bird that has a mesh
#endif
    vec3 to_eye = normalize(eye - bird.position + 1e-7);
    gl_Position = to_clip(bird.position);
    float span = bird.span * focal_length / gl_Position.w;
    // The minimum applies to the span and not to the area, so that the farthest bird still darkens as it rolls.
    span = min(max(span, sqrt(MIN_AREA / (length(silhouette) + 1e-6))), MAX_SPAN);
    vec3 view_weights = abs(to_eye * bird.rotation);
    float area = length(silhouette * view_weights) * span * span;
    float radius = max(sqrt(area / 3.14159) + 0.6, 1.1);
    disc = vec3((0.5 + 0.5 * gl_Position.xy / gl_Position.w) * viewport, radius);
    gl_PointSize = 2.0 * radius;
    // The disc fades over 1.2 pixels, and is only as opaque as it must be to cover that area.
    color.a = opacity * min(area / (3.14159 * (pow(radius - 0.6, 2.0) + 0.12)), 1.0);

    vec4 fog = fog_at(bird.position) * vec4(1.0, 1.0, 1.0, BIRD_FOG_SCALE);
    vec3 light = direct_light(to_eye, 0.0) + creature_ambient_light(to_eye, bird.position);
    vec3 lit = mix(plumage * bird.paint.rgb * light, fog.rgb, fog.a);
    color.rgb = tone_map(mix(lit, PAINT_SHADE * bird.paint.rgb, bird.paint.a));
}
