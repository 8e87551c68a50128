#version 430
// Writes the row that has each rank into an index table.
#include "engine/layout.glsl"
layout(local_size_x = WORKGROUP_SIZE) in;
layout(std430, binding = 0) readonly buffer Table { int table[]; };
layout(std430, binding = 1) writeonly buffer Index { int index[]; };
uniform int first, end;
uniform int ranks, places;  // the offsets of the table's and the index's column, in words

void main() {
    int row = first + int(gl_GlobalInvocationID.x);
    if (row < end) index[places + table[ranks + row]] = row;
}
