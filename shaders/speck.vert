#version 330
#include "stage.glsl"
// A bird of a few pixels is a soft dot that covers as much as the bird would. Flocks darken where they bank.
uniform vec3 plumage;       // its mean colour
uniform vec3 silhouette;    // its area seen from the side, from above and from the front, in square wingspans
uniform float focal_length; // pixels
in vec4 in_place;
in vec3 in_heading;
in vec3 in_up;
in vec4 in_paint;
flat out vec4 color;
flat out vec3 spot;  // its middle and its radius, pixels

const float BOLDNESS = 1.5;  // blending on display values makes a faint dark dot look fainter than it is
const float FADES_FROM = 4.5;  // pixels of span

void main() {
    vec3 view = normalize(eye - in_place.xyz);
    gl_Position = to_clip(in_place.xyz);
    float span = in_place.w * focal_length / gl_Position.w;
    vec3 seen = abs(view * mat3(cross(in_up, in_heading), in_up, in_heading));
    float area = BOLDNESS * length(silhouette * seen) * span * span;
    // The eye picks out a far bird long after its share of a pixel has faded, so small areas shrink more slowly.
    area *= max(1.0, FADES_FROM / span);
    float radius = max(sqrt(area / 3.14159) + 0.6, 1.1);
    spot = vec3((0.5 + 0.5 * gl_Position.xy / gl_Position.w) * viewport, radius);
    gl_PointSize = 2.0 * radius;
    // The dot's edge is 1.2 pixels soft, and it is only as opaque as it takes to cover the area.
    color.a = min(max(area, 0.2) / (3.14159 * (pow(radius - 0.6, 2.0) + 0.12)), 1.0);
    vec4 mist = haze(in_place.xyz) * vec4(1.0, 1.0, 1.0, BIRD_HAZE);
    vec3 lit = mix(plumage * in_paint.rgb * light_on(view, 0.0), mist.rgb, mist.a);
    color.rgb = to_display(mix(lit, 0.8 * in_paint.rgb, in_paint.a));
}
