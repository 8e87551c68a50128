#version 430
#include "common/lighting.glsl"
#include "culling/common.glsl"

void main() {
    int at = int(gl_GlobalInvocationID.x);
    if (at >= count) return;
    int bin = bin_of_bird(first + at);
    BIN(at) = bin;
    if (bin < bin_of(max(limits.x, max(limits.y, limits.z)))) atomicAdd(histogram[bin], 1);
}
