#version 430
#include "common/lighting.glsl"
#include "culling/common.glsl"
// One work group turns the blocks' counts into exclusive prefix sums. Each thread takes a run of blocks.
shared ivec3 totals[gl_WorkGroupSize.x];

ivec3 counts_of(int block) {
    return ivec3(EARLIER(block, 0), EARLIER(block, 1), EARLIER(block, 2));
}

void main() {
    int thread = int(gl_LocalInvocationID.x), run = block_count() / int(gl_WorkGroupSize.x) + 1;
    int start = thread * run, end = min(start + run, block_count());
    ivec3 total = ivec3(0);
    for (int block = start; block < end; block++) total += counts_of(block);
    totals[thread] = total;
    memoryBarrierShared();
    barrier();

    ivec3 sum = ivec3(0);
    for (int other = 0; other < thread; other++) sum += totals[other];
    for (int block = start; block < end; block++) {
        ivec3 counts = counts_of(block);
        for (int level = 0; level < LEVELS; level++) EARLIER(block, level) = sum[level];
        sum += counts;
    }
}
