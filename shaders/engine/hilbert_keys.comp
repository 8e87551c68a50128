#version 430
// Each row's place along a Hilbert curve through the cube round all rows, by Skilling's method. With 21 bits along
// each axis, one bird 100 km away still leaves cells of 5 cm.
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Tree { ivec4 tree[]; };
layout(std430, binding = 1) readonly buffer Table { float table[]; };
layout(std430, binding = 2) writeonly buffer Keys { uint keys[]; };  // all the high halves, the low ones, and the rows
uniform int first, count, position, capacity;

const uint TOP = 1u << 20;

// Mirror the finer bits of x, or swap them with those of another axis, as that axis's bit says.
void turn(inout uint x, inout uint other, uint bit) {
    uint swapped = (other & bit) == 0u ? (x ^ other) & (bit - 1u) : 0u;
    x ^= (other & bit) == 0u ? swapped : bit - 1u;
    other ^= swapped;
}

void main() {
    int at = int(gl_GlobalInvocationID.x), word = position + first + at;
    if (at >= count) return;
    vec3 period = intBitsToFloat(tree[0].xyz), halves = intBitsToFloat(tree[3].xyz);
    vec3 offset = vec3(table[word], table[word + capacity], table[word + 2 * capacity]) - intBitsToFloat(tree[2].xyz);
    if (period.x > 0.0) offset -= period * roundEven(offset / period);
    float reach = max(max(halves.x, halves.y), max(halves.z, 1e-9));
    uvec3 cell = uvec3(clamp((offset / reach + 1.0) * float(TOP), 0.0, float(2u * TOP - 1u)));

    for (uint bit = TOP; bit > 1u; bit >>= 1) {
        if ((cell.x & bit) != 0u) cell.x ^= bit - 1u;
        turn(cell.x, cell.y, bit);
        turn(cell.x, cell.z, bit);
    }
    uvec2 key = uvec2(0u);
    uint parity = 0u;  // the bits so far are a Gray code
    for (int bit = 20; bit >= 0; bit--) {
        for (int axis = 0; axis < 3; axis++) {
            parity ^= cell[axis] >> bit & 1u;
            key = uvec2(key.x << 1 | key.y >> 31, key.y << 1 | parity);
        }
    }
    keys[at] = key.x;
    keys[count + at] = key.y;
    keys[2 * count + at] = uint(first + at);
}
