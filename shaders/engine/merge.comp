#version 430
// One pass of a merge sort: merges sorted runs in pairs. Each key finds its place by a binary search of the other run.
#include "engine/layout.glsl"
layout(local_size_x = WORKGROUP_SIZE) in;
layout(std430, binding = 0) readonly buffer Keys { uint keys[]; };
layout(std430, binding = 1) writeonly buffer Merged { uint merged[]; };
layout(std430, binding = 2) writeonly buffer Order { uint order[]; };  // written by the last pass
uniform int first, count;
uniform int run;  // the length of a sorted run; a power of two

void main() {
    int at = int(gl_GlobalInvocationID.x);
    if (at >= count) return;
    uint high = keys[KEY_HIGH * count + at];
    uint low = keys[KEY_LOW * count + at];
    uint row = keys[KEY_ROW * count + at];
    bool is_in_second_run = (at & run) != 0;  // such a key goes after its equals, which keeps the sort stable
    int other_start = min((at ^ run) & -run, count);
    int left = other_start, right = min(other_start + run, count);
    while (left < right) {
        int middle = (left + right) / 2;
        uint other_high = keys[KEY_HIGH * count + middle];
        uint other_low = keys[KEY_LOW * count + middle];
        bool goes_after = other_high != high ? other_high < high : other_low != low ? other_low < low : is_in_second_run;
        if (goes_after) left = middle + 1;
        else right = middle;
    }
    int place = (at & ~run) + left - other_start;
    merged[KEY_HIGH * count + place] = high;
    merged[KEY_LOW * count + place] = low;
    merged[KEY_ROW * count + place] = row;
    if (2 * run >= count) order[first + place] = row;
}
