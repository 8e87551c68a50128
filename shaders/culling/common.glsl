// Frustum culling, LOD selection and packing for birds that are already on the GPU. The kernels run in this order:
// build_histogram, assign_lods, count_blocks, scan_blocks, write_records.
// Needs frame_uniforms.glsl, transform.glsl and culling_layouts.glsl.
layout(local_size_x = GROUP_SIZE) in;
layout(std430, binding = TABLE_BINDING) readonly buffer Table { int table[]; };
// A step earlier, with the same columns but perhaps another order of rows.
layout(std430, binding = OLD_TABLE_BINDING) readonly buffer OldTable { int old_table[]; };
layout(std430, binding = OLD_INDEX_BINDING) readonly buffer OldIndex { int old_index[]; };
layout(std430, binding = TRAITS_BINDING) readonly buffer Traits { BirdTraits traits[]; };  // by rank
layout(std430, binding = SCRATCH_BINDING) buffer Scratch {
    Histogram histogram;
    int scratch[];
};
layout(std430, binding = COMMANDS_BINDING) writeonly buffer Commands { DrawCommand commands[]; };
layout(std430, binding = RECORDS_BINDING) writeonly buffer Records { uint records[]; };

uniform int first_row;  // of this species in the table
uniform int bird_count;
uniform int capacity;        // words from one component of a vector column to the next
uniform float metric_scale;  // from distance in wingspans to the LOD metric, which is 1 / (length in pixels)
uniform float longest_side;  // wingspans
uniform vec3 lod_limits;     // each LOD takes birds whose metric is below its limit
uniform ivec3 lod_capacities;

// `scratch` holds a bin for each bird, and then LOD_COUNT words for each block of birds.
#define BIN(bird) scratch[bird]
// count_blocks.comp writes how many birds of the LOD are in the block. scan_blocks.comp makes that how many precede it.
#define BLOCK_SUM(block, lod) scratch[bird_count + LOD_COUNT * (block) + (lod)]

#define LOAD_FLOAT(source, column, row) intBitsToFloat(source[column + row])
#define LOAD_VEC3(source, column, row) \
    intBitsToFloat(ivec3(source[column + row], source[column + capacity + row], source[column + 2 * capacity + row]))

// Bins are logarithmic, 24 to an octave.
int bin_of(float metric) {
    return clamp(int(24.0 * (log2(max(metric, 1e-9)) + 12.5)), 0, BIN_COUNT);
}

// LOD_COUNT for a bird that is only a sprite.
int lod_of(int bird) {
    int bin = BIN(bird);
    return int(bin >= histogram.lod_ends[0]) + int(bin >= histogram.lod_ends[1]) + int(bin >= histogram.lod_ends[2]);
}

int block_count() {
    return (bird_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
}
