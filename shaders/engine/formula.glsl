// What every traced formula begins with. flock3d/engine/backends/glsl/emitter.py writes the rest.
layout(local_size_x = 64) in;
layout(std430, binding = 0) coherent buffer Report {
    int work;        // tallies, of all the slice's searches
    int unfinished;  // a thread could not go through all that it found
    // Of the row that is watched.
    int is_active;
    float noted[3];
    int noted_count;
    float radii[32];
    int found[];     // a search's number, and a row
} report;
layout(std430, binding = 1) buffer New { int new_rows[]; };
layout(std430, binding = 2) buffer Kept { int kept[]; };  // each row's last search for the nearest, word by word

uniform int first;
uniform int end;
uniform int kept_for;  // rows
uniform int budget;
uniform bool watching;

const int TILE = 8;
const int DONE = 2;             // in place of a node
const int A_TALLY = 256;        // boxes and rows tested
const int MOST_TALLIES = 8192;  // for one thread, which is slow by itself
const int MOST_NEAREST = 64;
const int MOST_KEPT = 16;
const int MOST_NOTED = 65536;
#define INFINITY intBitsToFloat(0x7f800000)
// From a uniform, since a compiler that sees a 0 takes NaN * 0 and x / 0 for 0.
#define ZERO intBitsToFloat(budget >> 31)

struct Search {
    vec3 center;
    float radius;
    vec3 heading;
    float blind_cosine;
    int groups;
    int states;
    int most;
    int own;  // the row that it must not find
    // The tree's. Read inside a loop, Mesa 22 would reuse them after it, as 0 for the threads that had left early.
    vec3 period;
    int depth;
};

int row, tested = 0, tallies = 0;

#define FOR_EACH_WITHIN(search, next_tile, squared) \
    for (int turn = search.radius > 0.0 ? 1 : DONE, tile = 0; next_tile(search, search.radius * search.radius, 0, turn, tile);) \
        for (int other = tile; other < tile + TILE; other++) \
            if (squared(search, other) < search.radius * search.radius)
#define FOR_EACH_FOUND(rows, count) \
    for (int place = 0, other = rows[0]; place < count; other = rows[min(++place, MOST_NEAREST - 1)])

// By its bits, since a driver may assume that every float is one.
bool is_a_number(float value) {
    return (floatBitsToInt(value) & 0x7fffffff) <= 0x7f800000;
}

vec3 the_short_way(vec3 offset, vec3 period) {
    return period.x > 0.0 ? offset - period * roundEven(offset / period) : offset;
}

// Count some work, and return whether the slice may go on.
bool may_go_on(int more) {
    tested += more;
    if (tested < A_TALLY) return true;
    tested = 0;
    if (++tallies > MOST_TALLIES) report.unfinished = 1;
    return atomicAdd(report.work, 1) <= budget && tallies <= MOST_TALLIES;
}

void note(vec3 value) {
    if (!watching) return;
    report.is_active = 1;
    for (int axis = 0; axis < 3; axis++) report.noted[axis] = value[axis];
}

void note_radius(int search, float radius) {
    if (watching && search < 32) report.radii[search] = radius;
}

void note_neighbor(int search, int other) {
    if (!watching || report.noted_count >= MOST_NOTED) return;
    report.found[2 * report.noted_count] = search;
    report.found[2 * report.noted_count++ + 1] = other;
}

void formula();

void main() {
    row = first + int(gl_GlobalInvocationID.x);
    if (row >= end || report.work > budget) return;
    formula();
    // llvmpipe silently ends a thread's loops after 65,535 rounds in all. From then on this one stops short too.
    int rounds = 0;
    while (rounds < 2 + (budget >> 31)) rounds++;
    if (rounds < 2) report.unfinished = 1;
}
