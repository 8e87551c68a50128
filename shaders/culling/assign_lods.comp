#version 430
#include "common/lighting.glsl"
#include "culling/common.glsl"
// One thread gives each level as many of the largest birds as it has room for.
uniform int command_count;

void main() {
    if (gl_GlobalInvocationID.x > 0u) return;
    int bin = 0;
    for (int level = 0; level < LEVELS; level++) {
        int taken = 0;
        while (bin < bin_of(limits[level]) && taken + histogram[bin] <= room[level]) taken += histogram[bin++];
        ends[level] = bin;
        for (int command = level; command < command_count; command += LEVELS) commands[5 * command + 1] = taken;
    }
    for (bin = 0; bin < BINS; bin++) histogram[bin] = 0;
}
