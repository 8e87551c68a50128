#version 330
#include "common/lighting.glsl"
#include "landscape/terrain.glsl"
// A far tree, a bush or a clump of reeds: a picture that turns to face the eye.
in vec4 in_plant;  // its x and z in a land of the usual size, its height in m, and its cell in the picture
out vec2 uv;
out vec3 light;
out vec4 mist;

const float USUAL_HEDGE_RADIUS = 50.0;  // m

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1), place = in_plant.xy;
    float height = in_plant.z, width = 1.0;
#ifdef MARSH
    if (in_plant.w > 2.5) {
        height *= step(0.012, reedbed(place, fields_at(place)));
        width = 2.0 + length(place) / 70.0;
    }
#else
    place *= 1.0 + max(hedge_radius - USUAL_HEDGE_RADIUS, 0.0) / length(place);
#endif
    vec3 foot = vec3(place, height_of_land(place)).xzy, away = foot - eye;
    // Near the eye or from above it would show that it is flat, so there it sinks into the ground.
    height *= smoothstep(5.0, 9.0, length(away) / in_plant.z) * (1.0 - smoothstep(0.55, 0.8, -normalize(away).y));
    vec3 right = normalize(vec3(-away.z, 0.0, away.x) + 1e-6);
    vec3 position = foot + height * (width * (corner.x - 0.5) * right + vec3(0.0, corner.y - 0.04, 0.0));
    uv = vec2((in_plant.w + corner.x) / 4.0, 1.0 - corner.y);
    light = light_on(normalize(right * (2.0 * corner.x - 1.0) + vec3(0.0, 1.2 * corner.y, 0.0) - 0.7 * normalize(away)), 0.25);
    light *= 0.8 + 0.4 * fract(7.3 * in_plant.z);
    mist = vec4(ground_mist(haze(position).rgb), land_haze(foot));
    gl_Position = to_landscape_clip(position);
    gl_Position.z = (to_landscape_clip(foot * 0.96).z / to_landscape_clip(foot * 0.96).w) * gl_Position.w;
}
