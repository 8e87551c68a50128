#version 430
// Starts a slice: copies its rows from the old table, resets its status, and empties its cache of searches.
#include "engine/layout.glsl"
layout(local_size_x = WORKGROUP_SIZE) in;
layout(std430, binding = REPORT_BINDING) writeonly buffer Report { int report[]; };
layout(std430, binding = NEW_TABLE_BINDING) writeonly buffer New { int new_table[]; };
layout(std430, binding = CACHE_BINDING) writeonly buffer Cache { int cache[]; };
layout(std430, binding = SHARED_BINDINGS) readonly buffer Old { int old_table[]; };
uniform int first, end, components, capacity, cache_stride;

void main() {
    int at = int(gl_GlobalInvocationID.x);
    int row = first + at;
    if (at < REPORT_STATUS_SIZE) report[at] = 0;
    if (at < cache_stride) cache[CACHE_KEY * cache_stride + at] = 0;
    if (row >= end) return;
    for (int component = 0; component < components; component++) {
        new_table[component * capacity + row] = old_table[component * capacity + row];
    }
}
