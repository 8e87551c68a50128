#version 430
// Counts the rows whose columns are within limits, and lists them in no order.
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Table { int table[]; };
layout(std430, binding = 1) buffer Found { int count; int rows[]; };
uniform int first, end, test_count;
uniform ivec4 tests[8];  // a part's first word, whether it is a float, and the bits of the least and the most
uniform bool lists;

void main() {
    int row = first + int(gl_GlobalInvocationID.x);
    if (row >= end) return;
    for (int each = 0; each < test_count; each++) {
        ivec3 bits = ivec3(tests[each].zw, table[tests[each].x + row]);
        vec3 floats = intBitsToFloat(bits);
        if (!(tests[each].y != 0 ? floats.x <= floats.z && floats.z <= floats.y : bits.x <= bits.z && bits.z <= bits.y)) return;
    }
    int place = atomicAdd(count, 1);
    if (lists) rows[place] = row;
}
