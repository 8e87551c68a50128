#version 430
// Sums a vector column and, for the circular mean, its sines and cosines. The order of addition is fixed.
#include "engine/layout.glsl"
layout(local_size_x = WORKGROUP_SIZE) in;
layout(std430, binding = 0) readonly buffer Table { float table[]; };
layout(std430, binding = 1) writeonly buffer Sums { float sums[]; };  // SUMS_SIZE for each workgroup
uniform int start, capacity, count;
uniform vec3 frequencies;  // radians for each unit of length
shared mat3 thread_sums[WORKGROUP_SIZE];

void main() {
    mat3 sum = mat3(0.0);
    int threads = WORKGROUP_SIZE * int(gl_NumWorkGroups.x);
    for (int at = start + int(gl_GlobalInvocationID.x); at < start + count; at += threads) {
        vec3 value = vec3(table[at], table[at + capacity], table[at + 2 * capacity]);
        sum += mat3(value, sin(frequencies * value), cos(frequencies * value));
    }
    thread_sums[gl_LocalInvocationIndex] = sum;
    barrier();
    if (gl_LocalInvocationIndex != 0u) return;
    for (int thread = 1; thread < WORKGROUP_SIZE; thread++) sum += thread_sums[thread];
    for (int word = 0; word < SUMS_SIZE; word++) sums[SUMS_SIZE * int(gl_WorkGroupID.x) + word] = sum[word / 3][word % 3];
}
