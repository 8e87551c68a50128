#version 430
// Sums of a column of vectors, and of their sines and cosines round a wrapped world. The order of adding is fixed.
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Table { float table[]; };
layout(std430, binding = 1) writeonly buffer Sums { float sums[]; };  // nine for each group of threads
uniform int start, capacity, count;
uniform vec3 turns;  // radians for each unit
shared mat3 shares[64];

void main() {
    mat3 sum = mat3(0.0);
    for (int at = start + int(gl_GlobalInvocationID.x); at < start + count; at += 64 * int(gl_NumWorkGroups.x)) {
        vec3 value = vec3(table[at], table[at + capacity], table[at + 2 * capacity]);
        sum += mat3(value, sin(turns * value), cos(turns * value));
    }
    shares[gl_LocalInvocationIndex] = sum;
    barrier();
    if (gl_LocalInvocationIndex != 0u) return;
    for (int each = 1; each < 64; each++) sum += shares[each];
    for (int word = 0; word < 9; word++) sums[9 * int(gl_WorkGroupID.x) + word] = sum[word / 3][word % 3];
}
