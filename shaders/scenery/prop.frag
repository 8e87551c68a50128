#version 330
#include "common/lighting.glsl"
#include "common/shadows.glsl"
#include "common/base_color.glsl"
uniform float lowest;  // m; what is below this is under the ground
in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 tint;
in vec3 air;
out vec4 pixel;

void main() {
    vec4 color = picture_at(uv) * tint;
    // Its faces may be either way out, so the side that is seen is taken from the picture.
    vec3 seen = cross(dFdx(position), dFdy(position));
    vec3 facing = normalize(normal + 1e-6) * (dot(normal, seen) < 0.0 ? -1.0 : 1.0);
    if (color.a < 0.5 || position.y < lowest) discard;
    vec3 light = sky_on(facing) + sun_on(facing, 0.0) * sun_share(position, facing);
    pixel = vec4(to_display(mix(color.rgb * light, air, haze_share(distance(position, eye)))), 1.0);
}
