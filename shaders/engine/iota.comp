#version 430
// Writes the identity permutation.
#include "engine/layout.glsl"
layout(local_size_x = WORKGROUP_SIZE) in;
layout(std430, binding = 0) writeonly buffer Order { int order[]; };
uniform int count;

void main() {
    int row = int(gl_GlobalInvocationID.x);
    if (row < count) order[row] = row;
}
