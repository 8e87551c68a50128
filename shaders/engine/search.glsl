// A template: the functions that walk one tree. The emitter fills in the name of the tree's array.

// The squared distance to a node's box; infinite if the box holds no group or state that is searched for.
float ${tree}_box_distance(Search search, int node) {
    ivec4 center = ${tree}[TREE_CENTER(node)];
    ivec4 extent = ${tree}[TREE_EXTENT(node)];
    vec3 offset = minimum_image(intBitsToFloat(center.xyz) - search.center, search.period);
    vec3 gap = max(abs(offset) - intBitsToFloat(extent.xyz), 0.0);
    return (center.w & search.groups) != 0 && (extent.w & search.states) != 0 ? dot(gap, gap) : INFINITY;
}

// The squared distance to a row; infinite if the search cannot see it.
float ${tree}_row_distance(Search search, int other) {
    ivec4 point = ${tree}[TREE_POINT(search.depth, other)];
    precise vec3 offset = minimum_image(intBitsToFloat(point.xyz) - search.center, search.period);
    precise float squared = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
    precise float ahead = offset.x * search.heading.x + offset.y * search.heading.y + offset.z * search.heading.z;
    // The test is `ahead >= -cosine * distance`, with both sides squared and their signs kept.
    float cosine = search.blind_cosine;
    bool is_visible = ahead * abs(ahead) >= -cosine * abs(cosine) * squared || cosine > 1.0;
    int state = point.w & ((1 << STATE_BITS) - 1);
    int wanted_states = search.states & int(~(1u << UNUSED_STATE));
    bool is_wanted = (wanted_states >> state & 1) != 0 && other != search.excluded_row;
    return is_visible && is_wanted ? squared : INFINITY;
}

// Advances to the next tile whose box is within reach, sets `tile` to its first row, and returns whether there is one.
// `cursor` starts at 1 and counts through the nodes depth first, with no stack. The node that it stands for is the
// cursor with the bits of the path to `first_tile` flipped, so the walk begins at that tile and widens.
bool ${tree}_next_tile(Search search, float squared_reach, int first_tile, inout int cursor, inout int tile) {
    int path_bits = 2 * search.depth;
    bool is_found = false;
    while (cursor != DONE && !is_found) {
        int bits_below = path_bits - findMSB(cursor);
        int node = cursor ^ (first_tile >> bits_below);
        float gap = ${tree}_box_distance(search, node);
        bool is_near = gap <= squared_reach && gap < INFINITY;
        is_found = is_near && bits_below == 0;
        tile = TILE * (node - (1 << path_bits));
        // Descend to the first child, or else go to the next sibling, climbing past the levels that are finished.
        cursor = is_near && !is_found ? 4 * cursor : (cursor + 1) >> (findLSB(cursor + 1) & ~1);
        if (!charge_tests(is_found ? 1 + TILE : 1)) cursor = DONE;
    }
    return is_found;
}
