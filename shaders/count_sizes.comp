#version 430
#include "stage.glsl"
#include "resident.glsl"

void main() {
    if (gl_GlobalInvocationID.x >= count) return;
    int bin = bin_of_bird(first + int(gl_GlobalInvocationID.x));
    if (bin < bin_of(max(limits.x, max(limits.y, limits.z)))) atomicAdd(histogram[bin], 1);
}
