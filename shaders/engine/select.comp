#version 430
// Counts the rows whose columns are within bounds, and optionally lists them, in no particular order.
#include "engine/layout.glsl"
layout(local_size_x = WORKGROUP_SIZE) in;
layout(std430, binding = 0) readonly buffer Table { int table[]; };
layout(std430, binding = 1) buffer Selection { int selection[]; };
uniform int first, end, test_count;
uniform ivec4 tests[MAX_BOUNDS];  // a component's offset, whether it is a float, and the bits of its two bounds
uniform bool lists_rows;

bool passes(ivec4 test, int row) {
    int bits = table[test.x + row];
    if (test.y == 0) return test.z <= bits && bits <= test.w;
    float value = intBitsToFloat(bits);
    return intBitsToFloat(test.z) <= value && value <= intBitsToFloat(test.w);
}

void main() {
    int row = first + int(gl_GlobalInvocationID.x);
    if (row >= end) return;
    for (int index = 0; index < test_count; index++) {
        if (!passes(tests[index], row)) return;
    }
    int slot = atomicAdd(selection[SELECTED_COUNT], 1);
    if (lists_rows) selection[SELECTED_ROWS + slot] = row;
}
