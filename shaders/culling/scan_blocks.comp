#version 430
// One work group turns the blocks' counts into exclusive prefix sums. Each thread takes a run of blocks.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "generated/culling_layouts.glsl"
#include "culling/common.glsl"
shared ivec3 totals[GROUP_SIZE];

ivec3 counts_of(int block) {
    return ivec3(BLOCK_SUM(block, 0), BLOCK_SUM(block, 1), BLOCK_SUM(block, 2));
}

void main() {
    int thread = int(gl_LocalInvocationID.x);
    int run_length = block_count() / GROUP_SIZE + 1;
    int start = thread * run_length;
    int end = min(start + run_length, block_count());
    ivec3 total = ivec3(0);
    for (int block = start; block < end; block++) total += counts_of(block);
    totals[thread] = total;
    memoryBarrierShared();
    barrier();

    ivec3 sum = ivec3(0);
    for (int other = 0; other < thread; other++) sum += totals[other];
    for (int block = start; block < end; block++) {
        ivec3 counts = counts_of(block);
        for (int lod = 0; lod < LOD_COUNT; lod++) BLOCK_SUM(block, lod) = sum[lod];
        sum += counts;
    }
}
