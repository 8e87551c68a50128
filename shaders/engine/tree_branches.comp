#version 430
// Fits the boxes of one level of a tree around their children, with a thread for each node.
#include "engine/layout.glsl"
#include "engine/tree.glsl"
uniform int nodes;  // on this level, which is also the index of its first

void main() {
    int node = nodes + int(gl_GlobalInvocationID.x);
    if (node >= 2 * nodes) return;
    Box box = EMPTY;
    for (int child = 4 * node; child < 4 * node + 4; child++) {
        ivec4 center = tree[TREE_CENTER(child)];
        ivec4 extent = tree[TREE_EXTENT(child)];
        enclose(box, intBitsToFloat(center.xyz), intBitsToFloat(extent.xyz), center.w, extent.w);
    }
    store(node, box);
}
