"""Voronoi neighbours from their definition, with no triangulation: a linear program for each pair of points."""

import itertools

import numpy as np
from scipy.optimize import linprog


def pairs_of(matrix):
    return set(zip(*(each.tolist() for each in matrix.nonzero()), strict=True))


def brute_force_pairs(points, period=None):
    """The ordered pairs of points, (N, D), that coincide, or whose cells share a face."""
    points = np.asarray(points, float)
    shifts = np.zeros((1, points.shape[1]))
    if period is not None:
        points = points % period
        shifts = np.array(list(itertools.product((0, 1, -1), repeat=points.shape[1]))) * period
    images = (shifts[:, None] + points).reshape(-1, points.shape[1])
    pairs = set()
    for i, j in itertools.combinations(range(len(points)), 2):
        offsets = points[j] + shifts - points[i]
        if period is not None:  # a cell reaches half a period at most
            offsets = offsets[(abs(offsets) <= period).all(axis=1)]
        if any(share_a_face(offset, images - points[i]) for offset in offsets):
            pairs |= {(i, j), (j, i)}
    return pairs


def share_a_face(offset, sites):
    """Whether some place is equally far from the origin and the offset, and strictly further from all other sites."""
    others = sites[(abs(sites) > 1e-12).any(axis=1) & (abs(sites - offset) > 1e-12).any(axis=1)]
    if not offset.any() or (np.sum(others * (others - offset), axis=1) > 1e-9).all():  # halfway between them will do
        return True
    # Maximise m, subject to |x - other|² - |x|² >= m and |x - offset|² = |x|².
    result = linprog(
        c=[*[0] * len(offset), -1],
        A_ub=np.column_stack([2 * others, np.ones(len(others))]),
        b_ub=np.sum(others**2, axis=1),
        A_eq=[[*2 * offset, 0]],
        b_eq=[offset @ offset],
        bounds=[*[(None, None)] * len(offset), (None, 1)],
    )
    return -result.fun > 1e-6
