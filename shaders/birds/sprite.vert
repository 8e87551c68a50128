#version 330
#include "common/lighting.glsl"
#include "landscape/terrain.glsl"
#include "birds/instance.glsl"
// A bird of a few pixels is a soft dot that covers as much as the bird would. Flocks darken where they bank.
uniform vec3 plumage;       // its mean colour
uniform vec3 silhouette;    // its area seen from the side, from above and from the front, in square wingspans
flat out vec4 color;
flat out vec3 spot;  // its middle and its radius, pixels

const float LARGEST = 9.0;  // pixels of span, for a near bird that there were no triangles left for
const float FAINTEST = 0.45;  // square pixels, of a bird seen at its broadest

void main() {
    Bird bird = this_bird();
#ifdef MIRRORED
    // Its image in the water, where there is water.
    bird.position.y *= -1.0;
    vec2 on_water = mix(eye.xz, bird.position.xz, eye.y / (eye.y - min(bird.position.y, 0.0)));
    float strength = 0.55 * smoothstep(0.0, 0.02, -reedbed(on_water, fields_at(on_water))) * step(bird.position.y, 0.0);
#else
    float strength = step(0.0, in_place.w);
#endif
    vec3 view = normalize(eye - bird.position + 1e-7);
    gl_Position = to_clip(bird.position);
    float span = bird.span * focal_length / gl_Position.w;
    // The floor is on the span and not on the area, so that the farthest bird still darkens as it rolls.
    span = min(max(span, sqrt(FAINTEST / (length(silhouette) + 1e-6))), LARGEST);
    vec3 seen = abs(view * bird.turn);
    float area = length(silhouette * seen) * span * span;
    float radius = max(sqrt(area / 3.14159) + 0.6, 1.1);
    spot = vec3((0.5 + 0.5 * gl_Position.xy / gl_Position.w) * viewport, radius);
    gl_PointSize = 2.0 * radius;
    // The dot's edge is 1.2 pixels soft, and it is only as opaque as it takes to cover the area.
    color.a = strength * min(area / (3.14159 * (pow(radius - 0.6, 2.0) + 0.12)), 1.0);
    vec4 mist = haze(bird.position) * vec4(1.0, 1.0, 1.0, BIRD_HAZE);
    vec3 lit = mix(plumage * bird.paint.rgb * (sun_on(view, 0.0) + sky_on_creature(view, bird.position)), mist.rgb, mist.a);
    color.rgb = to_display(mix(lit, 0.8 * bird.paint.rgb, bird.paint.a));
}
