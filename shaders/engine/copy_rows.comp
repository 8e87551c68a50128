#version 430
// Copies rows from one buffer to another: in order, or from listed rows, or to them.
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Source { int source[]; };
layout(std430, binding = 1) writeonly buffer Target { int target[]; };
layout(std430, binding = 2) readonly buffer Rows { int rows[]; };
uniform ivec2 source_at, target_at;  // the first word, and the words from part to part
uniform int rows_at;                 // the list's first word, or -1
uniform int count, parts;
uniform bool scatters;

void main() {
    int at = int(gl_GlobalInvocationID.x);
    if (at >= count) return;
    int listed = rows_at < 0 ? at : rows[rows_at + at];
    int from = source_at.x + (scatters ? at : listed), to = target_at.x + (scatters ? listed : at);
    for (int part = 0; part < parts; part++) target[to + part * target_at.y] = source[from + part * source_at.y];
}
