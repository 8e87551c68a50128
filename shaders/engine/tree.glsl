// What the kernels that build a tree share. flock3d/engine/layouts/gpu.py declares the tree's layout.
layout(local_size_x = WORKGROUP_SIZE) in;
layout(std430, binding = 0) buffer Tree { ivec4 tree[]; };
uniform vec3 period;

const float BOX_SLACK = 1e-6;  // of a box's distance from the origin; rounding must never cull a neighbour's box

// In a wrapped world a box may lie across a seam, so its corners are offsets from the first thing that it enclosed.
struct Box {
    vec3 origin, low, high;
    int groups, states;  // a bit for each that occurs in the box
};
const Box EMPTY = Box(vec3(0.0), vec3(0.0), vec3(0.0), 0, 0);

void enclose(inout Box box, vec3 center, vec3 extent, int groups, int states) {
    if (groups == 0) return;
    if (box.groups == 0) box.origin = center;
    vec3 offset = center - box.origin;
    if (period.x > 0.0) offset -= period * roundEven(offset / period);
    box.low = min(box.low, offset - extent);
    box.high = max(box.high, offset + extent);
    box.groups |= groups;
    box.states |= states;
}

void store(int node, Box box) {
    vec3 slack = BOX_SLACK * (abs(box.origin) + box.high - box.low + period);
    tree[TREE_CENTER(node)] = ivec4(floatBitsToInt(box.origin + 0.5 * (box.low + box.high)), box.groups);
    tree[TREE_EXTENT(node)] = ivec4(floatBitsToInt(0.5 * (box.high - box.low) + slack), box.states);
}
