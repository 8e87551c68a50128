// The live ground's maps, seen from above. Needs frame_uniforms.glsl.
uniform sampler2D ground;   // the square root of the albedo; in alpha, how well plants grow
uniform float ground_tile;  // m
uniform sampler2D scrub_shade;

const float SCRUB_SHADE_WIDTH = 30.0;  // radii of the hill's level top

vec2 ground_uv(vec2 xz) {
    return xz / ground_tile + 0.5;
}

// The shares of the sun's light and of the sky's that the meadow's bushes leave.
vec2 scrub_visibility(vec2 xz) {
    return textureLod(scrub_shade, xz / (SCRUB_SHADE_WIDTH * level_radius) + 0.5, 0.0).rg;
}

// Where the tussock grows that may shade a point.
vec2 sunward_uv(vec2 xz) {
    return ground_uv(xz + 0.7 * to_light.xz);
}

// A factor on the sunlight, from the growth here and there: a low sun lights one side of each tussock.
// From above it is faint, or its dapples would camouflage the birds.
float tussock_light(float growth, float sunward_growth, vec3 ray) {
    float relief = mix(1.1, 5.0, smoothstep(-0.42, -0.1, ray.y));
    return clamp(1.0 + relief * (growth - sunward_growth), 0.2, 1.8);
}

// A factor on the pasture's albedo. From above the eye sees its pale thatch, against which dark birds show.
float thatch_gain(vec3 ray) {
    float strength = 1.4 - 1.2 * max(to_light.y, 0.0);  // a high sun makes it pale enough
    strength *= smoothstep(3.0, 12.0, abs(eye.y));      // close up, the shade between the blades must show
    return 1.0 + strength * max(-ray.y - 0.1, 0.0);
}
