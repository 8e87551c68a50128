// The live ground's tiling maps, seen from above.
uniform sampler2D ground;   // the square root of the albedo; in alpha, how well plants grow
uniform float ground_tile;  // m

vec2 ground_uv(vec2 xz) {
    return xz / ground_tile + 0.5;
}
