#version 430
// An order that leaves every row where it is.
layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer Order { int order[]; };
uniform int count;

void main() {
    int row = int(gl_GlobalInvocationID.x);
    if (row < count) order[row] = row;
}
