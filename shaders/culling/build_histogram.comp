#version 430
// One thread a bird: cull it, or bin it by its size on screen.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "generated/culling_layouts.glsl"
#include "culling/common.glsl"

bool is_in_frustum(vec3 center, float radius) {
    vec4 clip = view_projection * vec4(center - eye, 1.0);
    mat4 rows = transpose(view_projection);
    return all(lessThan(abs(clip.xy), clip.w + radius * (1.0 + vec2(length(rows[0].xyz), length(rows[1].xyz)))));
}

// BIN_COUNT if neither the bird nor its shadow is in view.
int bin_of_row(int row) {
    vec3 position = LOAD_VEC3(table, position_column, row);
    BirdTraits bird = traits[table[rank_column + row]];
    float radius = 3.0 * longest_side * bird.span;  // with a margin for its last move
    if (!is_in_frustum(position, radius) && !is_in_frustum(project_to_ground(position), 2.0 * radius)) return BIN_COUNT;
    return bin_of(distance(position, eye) / bird.span * metric_scale * bird.lod_jitter);
}

void main() {
    int bird = int(gl_GlobalInvocationID.x);
    if (bird >= bird_count) return;
    int bin = bin_of_row(first_row + bird);
    BIN(bird) = bin;
    if (bin < bin_of(max(lod_limits.x, max(lod_limits.y, lod_limits.z)))) atomicAdd(histogram.counts[bin], 1);
}
