// A PCG-style hash: four pseudo-random numbers in [0, 1).
vec4 hash4(uvec4 seed) {
    seed = seed * 1664525u + 1013904223u;
    for (int round = 0; round < 2; round++) {
        seed += seed.yzxy * seed.wxyz;
        seed ^= seed >> 16u;
    }
    return vec4(seed >> 8u) / 16777216.0;
}
