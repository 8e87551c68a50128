#version 430
// One thread a block: count its birds at each LOD.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "generated/culling_layouts.glsl"
#include "culling/common.glsl"

void main() {
    int block = int(gl_GlobalInvocationID.x);
    if (block >= block_count()) return;
    ivec3 counts = ivec3(0);
    for (int bird = BLOCK_SIZE * block; bird < min(BLOCK_SIZE * (block + 1), bird_count); bird++) {
        counts += ivec3(equal(ivec3(lod_of(bird)), ivec3(0, 1, 2)));
    }
    for (int lod = 0; lod < LOD_COUNT; lod++) BLOCK_SUM(block, lod) = counts[lod];
}
