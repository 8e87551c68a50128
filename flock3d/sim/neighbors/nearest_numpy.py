"""The nearest visible birds, in numpy: the readable reference."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from flock3d.geometry.vectors import Indices, Mask, Scalars, across, dot, length
from flock3d.sim.neighbors import query as table
from flock3d.sim.neighbors import sum_within_radii
from flock3d.sim.neighbors.query import NOBODY, Query, Sums
from flock3d.sim.neighbors.tree_numpy import Tree, build_tree

BOXES_AT_ONCE = 30_000  # bounds the memory, however dense the flock


def sum_nearest(query: Query, count: int, sums: Sums) -> Indices:
    """Fill in the sums, and return each bird's nearest, (N, count)."""
    tree, nearest = build_tree(query.positions), np.empty((sums.shape[1], count), np.int32)
    real, none = tree.birds != NOBODY, np.zeros_like(query.cohesion_radii)
    nearest[tree.birds[real]] = _find_nearest(query.in_order(tree.order), tree, count)[real]
    sums[:] = sum_within_radii(replace(query, cohesion_radii=none, alignment_radii=none), "numpy")
    for others in nearest.T:
        heeded = others != NOBODY
        sums[table.OFFSETS] += query.shortest(query.positions.take(others, axis=1) - query.positions) * heeded
        sums[table.VELOCITIES] += query.velocities.take(others, axis=1) * heeded
        sums[[table.COHESION_COUNT, table.ALIGNMENT_COUNT]] += heeded
    return nearest


def _find_nearest(query: Query, tree: Tree, count: int) -> Indices:
    """(S, count) for birds in the tree's order. Each looks twice as far until it sees enough or all."""
    nearest = np.full((len(tree.order), count), NOBODY, np.int32)
    everywhere = 2.1 * length(tree.halves[:, 1])
    radii = np.repeat(np.maximum(length(tree.halves[:, tree.leaves :]), everywhere * 1e-6), tree.leaf_size)
    looking = np.flatnonzero(tree.birds != NOBODY)
    while len(looking):
        for birds, leaves in leaves_in_reach(query, tree, radii, looking, np.ones_like(looking)):
            others = ((leaves - tree.leaves)[:, None] * tree.leaf_size + np.arange(tree.leaf_size)).ravel()
            birds = birds.repeat(tree.leaf_size)
            offsets = query.offsets(birds, others)
            squared = dot(offsets, offsets)
            visible = query.sees(dot(offsets, query.headings.take(birds, axis=1)), squared)
            seen = visible & (squared <= radii[birds] ** 2) & (others != birds) & (tree.birds[others] != NOBODY)
            birds, others, squared = birds[seen], tree.birds[others[seen]], squared[seen]
            ranking = np.lexsort((others, squared, birds))
            birds, others = birds[ranking], others[ranking]
            ranks = np.arange(len(birds)) - np.searchsorted(birds, birds)
            nearest[birds[ranks < count], ranks[ranks < count]] = others[ranks < count]
        looking = looking[(nearest[looking, -1] == NOBODY) & (radii[looking] < everywhere)]
        radii[looking] *= 2
    return nearest


def leaves_in_reach(
    query: Query, tree: Tree, radii: Scalars, birds: Indices, nodes: Indices
) -> Iterator[tuple[Indices, Indices]]:
    """Walk pairs of a bird and a node down to the leaves, in batches that each hold all of a bird's pairs."""
    while True:
        if len(birds) > BOXES_AT_ONCE and birds[0] != birds[-1]:
            lower = birds <= (birds[0] + birds[-1]) // 2
            for half in (lower, ~lower):
                yield from leaves_in_reach(query, tree, radii, birds[half], nodes[half])
            return
        worth_opening = _may_hold_neighbors(query, tree, radii, birds, nodes)
        birds, nodes = birds[worth_opening], nodes[worth_opening]
        if not len(nodes) or nodes[0] >= tree.leaves:
            yield birds, nodes
            return
        birds, nodes = birds.repeat(2), (2 * nodes[:, None] + (0, 1)).ravel()


def _may_hold_neighbors(query: Query, tree: Tree, radii: Scalars, birds: Indices, nodes: Indices) -> Mask:
    offsets = query.shortest(tree.centers.take(nodes, axis=1) - query.positions.take(birds, axis=1))
    halves, headings = tree.halves.take(nodes, axis=1), query.headings.take(birds, axis=1)
    near: Mask = length(np.maximum(np.abs(offsets) - halves, 0)) <= radii[birds] * 1.001
    if query.blind_cosine > 1:
        return near
    depth_in_cone = -dot(offsets, headings) * query.blind_sine - length(across(offsets, headings)) * query.blind_cosine
    # Part of a box that reaches halfway round a wrapped world is seen the other way.
    both_ways = ((query.period > 0) & (np.abs(offsets) + halves >= query.period / 2)).any(axis=0)
    return near & (both_ways | (depth_in_cone <= length(halves) + 0.001 * length(offsets)))
