#version 430
// Merges sorted runs in pairs. Each key finds its place by halving the other run.
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Keys { uint keys[]; };  // as in keys.comp
layout(std430, binding = 1) writeonly buffer Merged { uint merged[]; };
layout(std430, binding = 2) writeonly buffer Order { uint order[]; };  // filled by the last merge
uniform int first, count, run;

void main() {
    int at = int(gl_GlobalInvocationID.x);
    if (at >= count) return;
    uvec3 own = uvec3(keys[at], keys[count + at], keys[2 * count + at]);
    bool is_later = (at & run) != 0;
    int start = min((at ^ run) & -run, count), low = start, high = min(start + run, count);
    while (low < high) {
        int middle = (low + high) / 2;
        uvec2 its = uvec2(keys[middle], keys[count + middle]);
        if (its == own.xy ? is_later : its.x == own.x ? its.y < own.y : its.x < own.x) low = middle + 1;
        else high = middle;
    }
    int place = (at & ~run) + low - start;
    for (int word = 0; word < 3; word++) merged[word * count + place] = own[word];
    if (2 * run >= count) order[first + place] = own.z;
}
