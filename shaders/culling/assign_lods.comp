#version 430
// One thread gives each LOD as many bins, largest birds first, as its capacity allows. It then clears the histogram.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "generated/culling_layouts.glsl"
#include "culling/common.glsl"
uniform int command_count;  // command i draws LOD i % LOD_COUNT

void main() {
    if (gl_GlobalInvocationID.x > 0u) return;
    int bin = 0;
    for (int lod = 0; lod < LOD_COUNT; lod++) {
        int taken = 0;
        while (bin < bin_of(lod_limits[lod]) && taken + histogram.counts[bin] <= lod_capacities[lod]) {
            taken += histogram.counts[bin];
            bin++;
        }
        histogram.lod_ends[lod] = bin;
        for (int command = lod; command < command_count; command += LOD_COUNT) {
            commands[command].instance_count = uint(taken);
        }
    }
    for (bin = 0; bin < BIN_COUNT; bin++) histogram.counts[bin] = 0;
}
