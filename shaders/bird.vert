#version 330
#include "stage.glsl"
#include "bird_instance.glsl"
#include "bird_pose.glsl"
uniform bool two_sided;
uniform float translucency;  // of its wings
in vec2 in_uv;
in vec4 in_color;
out vec2 uv;
out vec4 on_plumage;  // multiplies the texture
out vec3 added;

void main() {
    Bird bird = this_bird();
    vec3 position, normal;
    pose(bird, position, normal);
    float thin = translucency * smoothstep(0.07, 0.12, abs(position.x));
    position = placed(bird, position);
    normal = normalize(bird.turn * normal + 1e-6);
    if (two_sided && dot(normal, eye - position) < 0.0) normal = -normal;
    vec4 mist = haze(position) * vec4(1.0, 1.0, 1.0, BIRD_HAZE);
    vec3 light = light_on(normal, thin);
    // Paint stands for a number, so it is shaded only a little, and alike at any hour.
    vec3 painted = bird.paint.rgb * (0.68 + 0.22 * normal.y);
    on_plumage = vec4(in_color.rgb * bird.paint.rgb * light * (1.0 - mist.a) * (1.0 - bird.paint.a), in_color.a);
    added = mix(mist.rgb * mist.a, painted, bird.paint.a);
    uv = vec2(in_uv.x, 1.0 - in_uv.y);
    gl_Position = to_clip(position);
}
