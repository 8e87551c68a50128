// Searching one tree, whose layout is in tree.glsl.

// The square of the way to a node's box; infinite if it holds nothing that is searched for.
float gap_in_TREE(Search search, int node) {
    ivec4 center = TREE[2 * node], halves = TREE[2 * node + 1];
    vec3 offset = the_short_way(intBitsToFloat(center.xyz) - search.center, search.period);
    vec3 gap = max(abs(offset) - intBitsToFloat(halves.xyz), 0.0);
    return (center.w & search.groups) != 0 && (halves.w & search.states) != 0 ? dot(gap, gap) : INFINITY;
}

// The square of the way to a row; infinite if the search cannot see it.
float squared_in_TREE(Search search, int other) {
    ivec4 point = TREE[(4 << 2 * search.depth) + other];
    precise vec3 offset = the_short_way(intBitsToFloat(point.xyz) - search.center, search.period);
    precise float squared = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
    precise float ahead = offset.x * search.heading.x + offset.y * search.heading.y + offset.z * search.heading.z;
    // The test is `ahead >= -cosine * distance`, with both sides squared and their signs kept.
    bool is_seen = ahead * abs(ahead) >= -search.blind_cosine * abs(search.blind_cosine) * squared || search.blind_cosine > 1.0;
    bool is_wanted = ((search.states & 0x7fffffff) >> (point.w & 31) & 1) != 0 && other != search.own;
    return is_seen && is_wanted ? squared : INFINITY;
}

// Go on to the next tile whose box is within reach, which is a square, and return whether there is one.
// `turn` counts through the nodes depth first, with no stack. The node itself is that number with the bits of the path
// to a first tile flipped, so the walk begins there and widens.
bool next_tile_in_TREE(Search search, float reach, int first_tile, inout int turn, inout int tile) {
    int bits = 2 * search.depth;
    bool is_found = false;
    while (turn != DONE && !is_found) {
        int below = bits - findMSB(turn), node = turn ^ (first_tile >> below);
        float gap = gap_in_TREE(search, node);
        bool is_near = gap <= reach && gap < INFINITY;
        is_found = is_near && below == 0;
        tile = TILE * (node - (1 << bits));
        turn = is_near && !is_found ? 4 * turn : (turn + 1) >> (findLSB(turn + 1) & ~1);
        if (!may_go_on(is_found ? 1 + TILE : 1)) turn = DONE;
    }
    return is_found;
}
