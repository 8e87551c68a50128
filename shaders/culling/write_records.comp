#version 430
// One thread a bird: write its sprite's record, and another in its LOD's range if it has a mesh.
// The CPU's counterpart is `pack_records` in flock3d/graphics/instancing/record.py.
#include "generated/frame_uniforms.glsl"
#include "common/transform.glsl"
#include "generated/culling_layouts.glsl"
#include "culling/common.glsl"
uniform int old_rows_column;      // first word of the index from rank to old row, or -1 if the rows have not moved
uniform vec3 period;              // of a wrapped box, m; else 0
uniform float wing_phase_period;  // wingbeats, after which the phase wraps

// Must match `gaits` in flock3d/scene/creatures/creature.py.
float gait_of(float effort, float settling, vec3 heading) {
    float stroke = smoothstep(0.2, 0.8, effort);
    float airborne = 1.0 + stroke - (1.0 - stroke) * smoothstep(0.3, 0.8, -heading.y);
    return mix(airborne, 3.0, min(settling, 1.0)) + max(settling - 1.0, 0.0);
}

BirdRecord record_of(int row) {
    int rank = table[rank_column + row];
    int old_row = old_rows_column < 0 ? row : old_index[old_rows_column + rank];

    vec3 position = LOAD_VEC3(table, position_column, row);
    vec3 move = position - LOAD_VEC3(old_table, position_column, old_row);
    if (period.x > 0.0) move -= period * roundEven(move / period);
    vec3 heading = LOAD_VEC3(table, heading_column, row);
    vec3 old_heading = LOAD_VEC3(old_table, heading_column, old_row);
    float phase = LOAD_FLOAT(table, wing_phase_column, row);
    float beats = mod(phase - LOAD_FLOAT(old_table, wing_phase_column, old_row), wing_phase_period);
    float gait = gait_of(LOAD_FLOAT(table, effort_column, row), LOAD_FLOAT(table, settling_column, row), heading);
    float old_gait = gait_of(
        LOAD_FLOAT(old_table, effort_column, old_row), LOAD_FLOAT(old_table, settling_column, old_row), old_heading
    );

    BirdTraits bird = traits[rank];
    BirdRecord record;
    record.position_span = vec4(position, bird.is_shown * bird.span);
    record.move_phase = vec4(move, phase);
    record.heading_trait = vec4(heading, bird.clip_trait);
    record.up_gait = vec4(LOAD_VEC3(table, up_column, row), gait / SCALAR_RANGE);
    record.old_heading_beats = vec4(old_heading, beats / SCALAR_RANGE);
    record.old_up_gait = vec4(LOAD_VEC3(old_table, up_column, old_row), old_gait / SCALAR_RANGE);
    record.paint = bird.paint;
    return record;
}

void store_record(int slot, BirdRecord record) {
    uint words[RECORD_WORDS] = encode_record(record);
    for (int word = 0; word < RECORD_WORDS; word++) records[RECORD_WORDS * slot + word] = words[word];
}

// Meshes keep the order of their rows. Blending and depth ties depend on it, so with an atomic counter the image
// would not be reproducible.
int mesh_slot(int bird, int lod) {
    int slot = BLOCK_SUM(bird / BLOCK_SIZE, lod);
    for (int other = bird - bird % BLOCK_SIZE; other < bird; other++) slot += int(lod_of(other) == lod);
    int lod_start = bird_count + (lod > 0 ? lod_capacities[0] : 0) + (lod > 1 ? lod_capacities[1] : 0);
    return lod_start + slot;
}

void main() {
    int bird = int(gl_GlobalInvocationID.x);
    if (bird >= bird_count) return;
    BirdRecord record = record_of(first_row + bird);
    int lod = lod_of(bird);
    if (lod < LOD_COUNT) {
        store_record(mesh_slot(bird, lod), record);
        record.position_span.w = -record.position_span.w;  // hides its sprite
    }
    store_record(bird, record);
}
