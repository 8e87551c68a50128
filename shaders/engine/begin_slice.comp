#version 430
// Begins a slice: its rows are as the step found them, and no work is done and no search kept yet.
layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer Report { int report[]; };
layout(std430, binding = 1) writeonly buffer New { int new_rows[]; };
layout(std430, binding = 2) writeonly buffer Kept { int kept[]; };
layout(std430, binding = 3) readonly buffer Old { int old_rows[]; };
uniform int first, end, parts, capacity, kept_for;

void main() {
    int at = int(gl_GlobalInvocationID.x), row = first + at;
    if (at < 2) report[at] = 0;
    if (at < kept_for) kept[at] = 0;
    if (row >= end) return;
    for (int part = 0; part < parts; part++) new_rows[part * capacity + row] = old_rows[part * capacity + row];
}
