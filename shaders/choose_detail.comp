#version 430
#include "stage.glsl"
#include "resident.glsl"
// One thread gives each level as many of the largest birds as it has room for.
uniform int command_count;

void main() {
    if (gl_GlobalInvocationID.x > 0u) return;
    int bin = 0;
    for (int level = 0; level < 3; level++) {
        int taken = 0;
        while (bin < bin_of(limits[level]) && taken + histogram[bin] <= room[level]) taken += histogram[bin++];
        ends[level] = bin;
        packed_so_far[level] = 0;
        for (int command = level; command < command_count; command += 3) commands[5 * command + 1] = taken;
    }
    for (bin = 0; bin < BINS; bin++) histogram[bin] = 0;
}
