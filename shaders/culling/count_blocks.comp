#version 430
#include "common/lighting.glsl"
#include "culling/common.glsl"
// A thread counts the birds of each level in one block.

void main() {
    int block = int(gl_GlobalInvocationID.x);
    if (block >= block_count()) return;
    ivec3 counts = ivec3(0);
    for (int bird = BLOCK * block; bird < min(BLOCK * (block + 1), count); bird++) {
        counts += ivec3(equal(ivec3(level_of(bird)), ivec3(0, 1, 2)));
    }
    for (int level = 0; level < LEVELS; level++) EARLIER(block, level) = counts[level];
}
