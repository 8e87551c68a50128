#version 430
// Each row's index on a Hilbert curve through the bounding cube of all rows, by Skilling's method. With 21 bits for each
// axis, one bird 100 km away still leaves cells of 5 cm.
#include "engine/layout.glsl"
layout(local_size_x = WORKGROUP_SIZE) in;
layout(std430, binding = 0) readonly buffer Tree { ivec4 tree[]; };
layout(std430, binding = 1) readonly buffer Table { float table[]; };
layout(std430, binding = 2) writeonly buffer Keys { uint keys[]; };
uniform int first, count, position, capacity;

const uint TOP_BIT = 1u << 20;

// Reflects the lower bits of x if the other axis has this bit set, and otherwise swaps them with that axis's.
void reflect_or_swap(inout uint x, inout uint other, uint bit) {
    uint swapped = (other & bit) == 0u ? (x ^ other) & (bit - 1u) : 0u;
    x ^= (other & bit) == 0u ? swapped : bit - 1u;
    other ^= swapped;
}

void main() {
    int at = int(gl_GlobalInvocationID.x);
    if (at >= count) return;
    vec3 period = intBitsToFloat(tree[TREE_HEADER].xyz);
    vec3 center = intBitsToFloat(tree[TREE_CENTER(1)].xyz);
    vec3 extent = intBitsToFloat(tree[TREE_EXTENT(1)].xyz);
    int word = position + first + at;
    vec3 offset = vec3(table[word], table[word + capacity], table[word + 2 * capacity]) - center;
    if (period.x > 0.0) offset -= period * roundEven(offset / period);
    float half_side = max(max(extent.x, extent.y), max(extent.z, 1e-9));
    uvec3 cell = uvec3(clamp((offset / half_side + 1.0) * float(TOP_BIT), 0.0, float(2u * TOP_BIT - 1u)));

    for (uint bit = TOP_BIT; bit > 1u; bit >>= 1) {
        if ((cell.x & bit) != 0u) cell.x ^= bit - 1u;
        reflect_or_swap(cell.x, cell.y, bit);
        reflect_or_swap(cell.x, cell.z, bit);
    }
    uvec2 key = uvec2(0u);
    uint parity = 0u;  // the cell's interleaved bits are a Gray code, which this decodes
    for (int bit = 20; bit >= 0; bit--) {
        for (int axis = 0; axis < 3; axis++) {
            parity ^= cell[axis] >> bit & 1u;
            key = uvec2(key.x << 1 | key.y >> 31, key.y << 1 | parity);
        }
    }
    keys[KEY_HIGH * count + at] = key.x;
    keys[KEY_LOW * count + at] = key.y;
    keys[KEY_ROW * count + at] = uint(first + at);
}
