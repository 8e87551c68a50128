#version 430
// Notes the row that has each rank.
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Table { int table[]; };
layout(std430, binding = 1) writeonly buffer Index { int index[]; };
uniform int first, end, ranks, places;

void main() {
    int row = first + int(gl_GlobalInvocationID.x);
    if (row < end) index[places + table[ranks + row]] = row;
}
