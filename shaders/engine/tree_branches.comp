#version 430
#include "engine/tree.glsl"
// A thread for each node of one level.
uniform int nodes;

void main() {
    int node = nodes + int(gl_GlobalInvocationID.x);
    if (node >= 2 * nodes) return;
    Box box = EMPTY;
    for (int child = 4 * node; child < 4 * node + 4; child++) {
        ivec4 center = tree[2 * child], halves = tree[2 * child + 1];
        enclose(box, intBitsToFloat(center.xyz), intBitsToFloat(halves.xyz), center.w, halves.w);
    }
    store(node, box);
}
