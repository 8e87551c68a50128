// What the passes of flock3d/graphics/instancing/gpu.py share.
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Table { int table[]; };
layout(std430, binding = 1) readonly buffer Older { int older[]; };  // a step ago, with the same columns
layout(std430, binding = 2) readonly buffer Roster { int roster[]; };  // of the older
layout(std430, binding = 3) readonly buffer Traits { ivec4 traits[]; };  // by rank: span, clip trait, reluctance, paint
layout(std430, binding = 4) buffer Tally {
    int histogram[256];  // of the birds that are large enough for a mesh, largest first
    int ends[3];         // one past each level's last bin
    int lists[];         // see BIN and EARLIER
};
layout(std430, binding = 5) writeonly buffer Commands { int commands[]; };  // five words each, a level after another
layout(std430, binding = 6) writeonly buffer Records { int records[]; };

uniform int first, count, capacity;
uniform int positions, headings, ups, wing_phases, efforts, settlings, ranks;  // each column's first word
uniform float scale;         // from distance in wingspans to smallness, which is one over a length in pixels
uniform float longest_side;  // wingspans
uniform vec3 limits;         // of smallness, for each level
uniform ivec3 room;          // birds, in each level

const int BINS = 256, LEVELS = 3;
const int BLOCK = 64;  // birds

#define BIN(bird) lists[bird]
// How many birds of a level the blocks before this one have. Until scan_levels.comp has run, how many this one has.
#define EARLIER(block, level) lists[count + LEVELS * (block) + (level)]

#define NUMBER(from, column, row) intBitsToFloat(from[column + row])
#define VECTOR(from, column, row) intBitsToFloat(ivec3(from[column + row], from[column + capacity + row], from[column + 2 * capacity + row]))

int bin_of(float smallness) {
    return clamp(int(24.0 * (log2(max(smallness, 1e-9)) + 12.5)), 0, BINS);
}

// LEVELS for a bird that stays a dot.
int level_of(int bird) {
    int bin = BIN(bird);
    return int(bin >= ends[0]) + int(bin >= ends[1]) + int(bin >= ends[2]);
}

int block_count() {
    return (count + BLOCK - 1) / BLOCK;
}

bool is_in_view(vec3 position, float radius) {
    vec4 clip = clip_from_offset * vec4(position - eye, 1.0);
    mat4 rows = transpose(clip_from_offset);
    return all(lessThan(abs(clip.xy), clip.w + radius * (1.0 + vec2(length(rows[0].xyz), length(rows[1].xyz)))));
}

// BINS for a bird that gets no mesh, since neither it nor its shadow is in view. The margin is for its last move.
int bin_of_bird(int row) {
    vec3 position = VECTOR(table, positions, row), own = intBitsToFloat(traits[table[ranks + row]].xyz);
    float radius = 3.0 * longest_side * own.x;
    if (!is_in_view(position, radius) && !is_in_view(on_ground(position), 2.0 * radius)) return BINS;
    return bin_of(distance(position, eye) / own.x * scale * own.z);
}
