// A tree of boxes over a table's tiles. Node 1 is the root, and node n has the children 4n to 4n + 3.
//   tree[0]                        the period, and the depth
//   tree[2n]                       a node's centre, and a bit for each group in it
//   tree[2n + 1]                   half its size, and a bit for each state
//   tree[4^(depth + 1) + row]      a row's position, and its rank * 32 + its state; an unused row has state 31
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Tree { ivec4 tree[]; };
uniform vec3 period;

const float BOX_SLACK = 1e-6;  // of its distance from the origin; rounding must never rule out a neighbour's box

// In a wrapped world it may lie across a seam, so it is kept as offsets from the first thing in it.
struct Box {
    vec3 start, low, high;
    int groups, states;
};
const Box EMPTY = Box(vec3(0.0), vec3(0.0), vec3(0.0), 0, 0);

void enclose(inout Box box, vec3 center, vec3 halves, int groups, int states) {
    if (groups == 0) return;
    if (box.groups == 0) box.start = center;
    vec3 offset = center - box.start;
    if (period.x > 0.0) offset -= period * roundEven(offset / period);
    box = Box(box.start, min(box.low, offset - halves), max(box.high, offset + halves), box.groups | groups, box.states | states);
}

void store(int node, Box box) {
    vec3 slack = BOX_SLACK * (abs(box.start) + box.high - box.low + period);
    tree[2 * node] = ivec4(floatBitsToInt(box.start + 0.5 * (box.low + box.high)), box.groups);
    tree[2 * node + 1] = ivec4(floatBitsToInt(0.5 * (box.high - box.low) + slack), box.states);
}
