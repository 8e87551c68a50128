#version 430
// Writes a tree's header, its points and the boxes of its leaves, with a thread for each leaf.
#include "engine/layout.glsl"
#include "engine/tree.glsl"
layout(std430, binding = 1) readonly buffer Table { int table[]; };
uniform int position, state, rank;  // each column's offset in words, or -1 if the table lacks it
uniform int capacity, tiles, depth;
uniform ivec2 groups[MAX_GROUPS];   // the first row of each, and its end

void main() {
    int tile = int(gl_GlobalInvocationID.x);
    int leaves = 1 << 2 * depth;
    if (tile >= leaves) return;
    if (tile == 0) tree[TREE_HEADER] = ivec4(floatBitsToInt(period), depth);
    int group = 0, end = 0;
    for (int index = 0; index < MAX_GROUPS; index++) {
        if (groups[index].x <= TILE * tile && TILE * tile < groups[index].y) {
            group = index;
            end = groups[index].y;
        }
    }
    Box box = EMPTY;
    for (int row = TILE * tile; row < TILE * min(tile + 1, tiles); row++) {
        int word = position + row;
        ivec3 bits = ivec3(table[word], table[word + capacity], table[word + 2 * capacity]);
        int own_state = row >= end ? UNUSED_STATE : state < 0 ? 0 : table[state + row];
        int own_rank = rank < 0 ? row : table[rank + row];
        tree[TREE_POINT(depth, row)] = ivec4(bits, (own_rank << STATE_BITS) + own_state);
        if (row < end) enclose(box, intBitsToFloat(bits), vec3(0.0), 1 << group, 1 << own_state);
    }
    store(leaves + tile, box);
}
