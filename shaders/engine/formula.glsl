// The prelude of every traced formula. flock3d/engine/backends/glsl/emitter.py writes the rest, and
// flock3d/engine/layouts/gpu.py declares the layout of these buffers.
layout(local_size_x = WORKGROUP_SIZE) in;
layout(std430, binding = REPORT_BINDING) coherent buffer Report { int report[]; };
layout(std430, binding = NEW_TABLE_BINDING) buffer New { int new_table[]; };
layout(std430, binding = CACHE_BINDING) buffer Cache { int cache[]; };

uniform int first, end;  // the slice's rows
uniform int cache_stride;
uniform int budget;      // work units for the whole slice
uniform bool is_probing;

const int DONE = 2;                     // ends a walk of a tree; no node has this index
const int TESTS_PER_UNIT = 256;         // boxes and rows tested, in one unit of work
const int MAX_UNITS_PER_THREAD = 8192;  // one thread alone is slow, however idle the others are
#define INFINITY intBitsToFloat(0x7f800000)
// Derived from a uniform, since a compiler that sees a literal 0 folds NaN * 0 and x / 0 to 0.
#define ZERO intBitsToFloat(budget >> 31)

struct Search {
    vec3 center;
    float radius;
    vec3 heading;
    float blind_cosine;
    int groups;
    int states;
    int nearest;
    int excluded_row;  // or -1
    // The tree's header is copied here. If it were read inside a loop, Mesa 22 would reuse that read after the loop,
    // where it is 0 for the threads that left early.
    vec3 period;
    int depth;
};

int row;
int tests = 0;  // since this thread's last whole unit of work
int units = 0;

// Both loops set `other` to each neighbour's row.
#define FOR_EACH_IN_RADIUS(search, next_tile, row_distance) \
    for (int cursor = search.radius > 0.0 ? 1 : DONE, tile = 0; next_tile(search, search.radius * search.radius, 0, cursor, tile);) \
        for (int other = tile; other < tile + TILE; other++) \
            if (row_distance(search, other) < search.radius * search.radius)
#define FOR_EACH_NEAREST(rows, count) \
    for (int slot = 0, other = rows[0]; slot < count; other = rows[min(++slot, MAX_NEAREST - 1)])

// Tests the bits, since a driver may assume that no float is NaN.
bool is_a_number(float value) {
    return (floatBitsToInt(value) & 0x7fffffff) <= 0x7f800000;
}

vec3 minimum_image(vec3 offset, vec3 period) {
    return period.x > 0.0 ? offset - period * roundEven(offset / period) : offset;
}

// Charges some tests to the slice's budget, and returns whether this thread may continue.
bool charge_tests(int count) {
    tests += count;
    if (tests < TESTS_PER_UNIT) return true;
    tests = 0;
    if (++units > MAX_UNITS_PER_THREAD) report[REPORT_UNFINISHED] = 1;
    return atomicAdd(report[REPORT_WORK], 1) <= budget && units <= MAX_UNITS_PER_THREAD;
}

// Called at the end of a formula, so only for a row that passed its guards.
void probe_vector(vec3 value) {
    if (!is_probing) return;
    report[REPORT_IS_ACTIVE] = 1;
    for (int axis = 0; axis < 3; axis++) report[REPORT_VECTOR + axis] = floatBitsToInt(value[axis]);
}

void probe_radius(int search, float radius) {
    if (is_probing && search < MAX_PROBED_SEARCHES) report[REPORT_RADII + search] = floatBitsToInt(radius);
}

void probe_neighbor(int search, int other) {
    if (!is_probing || report[REPORT_NEIGHBOR_COUNT] >= MAX_PROBED_NEIGHBORS) return;
    int record = REPORT_NEIGHBORS + NEIGHBOR_SIZE * report[REPORT_NEIGHBOR_COUNT]++;
    report[record + NEIGHBOR_SEARCH] = search;
    report[record + NEIGHBOR_ROW] = other;
}

void formula();

void main() {
    row = first + int(gl_GlobalInvocationID.x);
    if (row >= end || report[REPORT_WORK] > budget) return;
    formula();
    // llvmpipe silently ends a thread's loops after 65,535 iterations in all. This loop detects that, by ending early
    // too. Its bound comes from a uniform so that it is not unrolled.
    int iterations = 0;
    while (iterations < 2 + (budget >> 31)) iterations++;
    if (iterations < 2) report[REPORT_UNFINISHED] = 1;
}
