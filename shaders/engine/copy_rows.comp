#version 430
// Copies rows from one buffer to another: in order, or as a gather or a scatter.
#include "engine/layout.glsl"
layout(local_size_x = WORKGROUP_SIZE) in;
layout(std430, binding = 0) readonly buffer Source { int source[]; };
layout(std430, binding = 1) writeonly buffer Target { int target[]; };
layout(std430, binding = 2) readonly buffer Indices { int indices[]; };
uniform ivec2 source_at, target_at;  // in words: the offset, and the stride from one component to the next
uniform int indices_at;              // the offset of the indices, or -1 to copy in order
uniform int count, components;
uniform bool scatters;               // the indices are rows of the target, not of the source

void main() {
    int at = int(gl_GlobalInvocationID.x);
    if (at >= count) return;
    int index = indices_at < 0 ? at : indices[indices_at + at];
    int from = source_at.x + (scatters ? at : index);
    int to = target_at.x + (scatters ? index : at);
    for (int component = 0; component < components; component++) {
        target[to + component * target_at.y] = source[from + component * source_at.y];
    }
}
