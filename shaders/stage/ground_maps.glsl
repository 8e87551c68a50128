// The live ground's tiling maps, seen from above.
uniform sampler2D ground;   // the square root of the albedo; in alpha, how well plants grow
uniform float ground_tile;  // m

vec2 ground_uv(vec2 xz) {
    return xz / ground_tile + 0.5;
}

// Where the tussock grows that may shade a point.
vec2 sunward_uv(vec2 xz) {
    return ground_uv(xz + 0.7 * to_light.xz);
}

// A factor on the sunlight, from the growth here and there: a low sun lights one side of each tussock.
float tussock_light(float growth, float sunward_growth) {
    return clamp(1.0 + 5.0 * (growth - sunward_growth), 0.2, 1.8);
}
