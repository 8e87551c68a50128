// One search for the nearest few.
int SEARCH_found[MOST_NEAREST];  // nearest first

// Where it is likely to find them: in its own tile, or else down the nearest boxes.
int first_tile_of_SEARCH(Search search) {
    int leaves = 1 << 2 * search.depth, node = 1;
    if (search.own >= 0 && (TREE[2 * (leaves + search.own / TILE)].w & search.groups) != 0) return search.own / TILE;
    while (node < leaves) {
        int nearest = 4 * node;
        for (int child = nearest + 1; child < 4 * node + 4; child++) {
            if (gap_in_TREE(search, child) < gap_in_TREE(search, nearest)) nearest = child;
        }
        node = nearest;
    }
    return node - leaves;
}

int look_for_SEARCH(Search search, int most) {
    float squares[MOST_NEAREST], within = search.radius * search.radius, reach = within;
    int count = 0, points = 4 << 2 * search.depth, first_tile = first_tile_of_SEARCH(search);
    for (int turn = 1, tile = 0; next_tile_in_TREE(search, reach, first_tile, turn, tile);) {
        for (int other = tile; other < tile + TILE; other++) {
            float squared = squared_in_TREE(search, other);
            if (!(squared < within && squared <= reach)) continue;
            int place = count;
            for (; place > 0; place--) {
                float its_square = squares[place - 1];
                int its_row = SEARCH_found[place - 1];
                if (its_square < squared) break;
                if (its_square == squared && TREE[points + its_row].w < TREE[points + other].w) break;
                if (place == most) continue;
                squares[place] = its_square;
                SEARCH_found[place] = its_row;
            }
            if (place == most) continue;
            squares[place] = squared;
            SEARCH_found[place] = other;
            count = min(count + 1, most);
            if (count == most) reach = squares[most - 1];
        }
    }
    return count;
}

// Returns how many it found. Several formulas often ask alike, so with a mark for its table the answer is kept.
int find_SEARCH(Search search, int mark) {
    int most = clamp(search.most, 0, MOST_NEAREST), at = row - first;
    if (most == 0 || !(search.radius > 0.0)) return 0;
    ivec4 place = floatBitsToInt(vec4(search.center, search.radius));
    ivec4 cone = floatBitsToInt(vec4(search.heading, search.blind_cosine));
    int asked[12] = {mark, most, search.groups, search.states, place.x, place.y, place.z, place.w, cone.x, cone.y, cone.z, cone.w};
    bool is_kept = mark != 0 && most <= MOST_KEPT, is_repeat = is_kept;
    for (int word = 0; word < 12; word++) is_repeat = is_repeat && kept[word * kept_for + at] == asked[word];
    if (is_repeat) {
        int count = kept[12 * kept_for + at];
        for (int each = 0; each < count; each++) SEARCH_found[each] = kept[(13 + each) * kept_for + at];
        return count;
    }
    int count = look_for_SEARCH(search, most);
    if (is_kept) {
        for (int word = 0; word < 12; word++) kept[word * kept_for + at] = asked[word];
        kept[12 * kept_for + at] = count;
        for (int each = 0; each < count; each++) kept[(13 + each) * kept_for + at] = SEARCH_found[each];
    }
    return count;
}
