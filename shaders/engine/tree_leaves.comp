#version 430
#include "engine/tree.glsl"
// A thread for each leaf.
layout(std430, binding = 1) readonly buffer Table { int table[]; };
uniform int position, state, rank;  // each column's first word, or -1
uniform int capacity, tiles, depth;
uniform ivec2 groups[20];           // the first row of each, and its end

void main() {
    int tile = int(gl_GlobalInvocationID.x), leaves = 1 << 2 * depth, group = 0, end = 0;
    if (tile >= leaves) return;
    if (tile == 0) tree[0] = ivec4(floatBitsToInt(period), depth);
    for (int each = 0; each < 20; each++) {
        if (groups[each].x <= 8 * tile && 8 * tile < groups[each].y) {
            group = each;
            end = groups[each].y;
        }
    }
    Box box = EMPTY;
    for (int row = 8 * tile; row < 8 * min(tile + 1, tiles); row++) {
        ivec3 bits = ivec3(table[position + row], table[position + capacity + row], table[position + 2 * capacity + row]);
        int own_state = row >= end ? 31 : state < 0 ? 0 : table[state + row];
        tree[4 * leaves + row] = ivec4(bits, 32 * (rank < 0 ? row : table[rank + row]) + own_state);
        if (row < end) enclose(box, intBitsToFloat(bits), vec3(0.0), 1 << group, 1 << own_state);
    }
    store(leaves + tile, box);
}
