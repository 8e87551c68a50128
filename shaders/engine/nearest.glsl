// A template: one k-nearest search. The emitter fills in the names of the search and of its tree's array.
int ${search}_rows[MAX_NEAREST];  // the result, nearest first

// The tile that most likely holds the nearest rows: the row's own, or else the one reached through the nearest boxes.
int ${search}_first_tile(Search search) {
    int leaves = 1 << 2 * search.depth;
    int own_tile = search.excluded_row / TILE;
    if (search.excluded_row >= 0 && (${tree}[TREE_CENTER(leaves + own_tile)].w & search.groups) != 0) return own_tile;
    int node = 1;
    while (node < leaves) {
        int nearest = 4 * node;
        for (int child = nearest + 1; child < 4 * node + 4; child++) {
            if (${tree}_box_distance(search, child) < ${tree}_box_distance(search, nearest)) nearest = child;
        }
        node = nearest;
    }
    return node - leaves;
}

// Finds up to k rows by an insertion sort on distance and then rank, and returns how many.
int ${search}_find(Search search, int k) {
    float distances[MAX_NEAREST];  // squared, like all below
    float radius = search.radius * search.radius;
    float reach = radius;
    int count = 0;
    int first_tile = ${search}_first_tile(search);
    for (int cursor = 1, tile = 0; ${tree}_next_tile(search, reach, first_tile, cursor, tile);) {
        for (int other = tile; other < tile + TILE; other++) {
            float squared = ${tree}_row_distance(search, other);
            if (!(squared < radius && squared <= reach)) continue;
            int slot = count;
            for (; slot > 0; slot--) {
                float held_distance = distances[slot - 1];
                int held_row = ${search}_rows[slot - 1];
                if (held_distance < squared) break;
                if (held_distance == squared
                    && ${tree}[TREE_POINT(search.depth, held_row)].w < ${tree}[TREE_POINT(search.depth, other)].w) break;
                if (slot == k) continue;
                distances[slot] = held_distance;
                ${search}_rows[slot] = held_row;
            }
            if (slot == k) continue;
            distances[slot] = squared;
            ${search}_rows[slot] = other;
            count = min(count + 1, k);
            if (count == k) reach = distances[k - 1];
        }
    }
    return count;
}

// Several formulas often make the same search, so each row's last one is cached, unless the table's tag is 0.
int ${search}_find_cached(Search search, int tag) {
    int k = clamp(search.nearest, 0, MAX_NEAREST);
    if (k == 0 || !(search.radius > 0.0)) return 0;
    int at = row - first;
    ivec4 ball = floatBitsToInt(vec4(search.center, search.radius));
    ivec4 cone = floatBitsToInt(vec4(search.heading, search.blind_cosine));
    int key[CACHE_KEY_SIZE] = {
        tag, k, search.groups, search.states, ball.x, ball.y, ball.z, ball.w, cone.x, cone.y, cone.z, cone.w
    };
    bool is_cacheable = tag != 0 && k <= MAX_CACHED_NEAREST;
    bool is_hit = is_cacheable;
    for (int word = 0; word < CACHE_KEY_SIZE; word++) {
        is_hit = is_hit && cache[(CACHE_KEY + word) * cache_stride + at] == key[word];
    }
    if (is_hit) {
        int count = cache[CACHE_COUNT * cache_stride + at];
        for (int slot = 0; slot < count; slot++) ${search}_rows[slot] = cache[(CACHE_ROWS + slot) * cache_stride + at];
        return count;
    }
    int count = ${search}_find(search, k);
    if (is_cacheable) {
        for (int word = 0; word < CACHE_KEY_SIZE; word++) cache[(CACHE_KEY + word) * cache_stride + at] = key[word];
        cache[CACHE_COUNT * cache_stride + at] = count;
        for (int slot = 0; slot < count; slot++) cache[(CACHE_ROWS + slot) * cache_stride + at] = ${search}_rows[slot];
    }
    return count;
}
