"""Voronoi neighbours against their definition, in general position and in every degenerate one."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components
from scipy.spatial import Delaunay, QhullError
from scipy.spatial.distance import cdist

from flock3d.geometry.voronoi import VoronoiError, adjacency, voronoi_adjacency
from tests.brute_voronoi import brute_force_pairs, pairs_of


def matrix_of(points, period=None):
    points = np.asarray(points, np.float32)
    return voronoi_adjacency(points.T, np.zeros(points.shape[1], np.float32) + np.float32(period or 0))


def found(points, period=None):
    return pairs_of(matrix_of(points, period))


def moved(points, seed):
    """Rotated, scaled and translated, so that single precision no longer holds them exactly."""
    random = np.random.default_rng(seed)
    dimensions = points.shape[1]
    rotation = np.linalg.qr(random.normal(size=(dimensions, dimensions))).Q
    return 0.37 * points @ rotation + 10 * random.normal(size=dimensions)


def delaunay_pairs(points, period=None):
    shifts = itertools.product((0, 1, -1) if period else (0,), repeat=points.shape[1])
    images = np.vstack([points.astype(float) + np.multiply(shift, period or 0) for shift in shifts])
    starts, others = Delaunay(images).vertex_neighbor_vertices
    count = len(points)
    return {(i, j) for i in range(count) for j in (others[starts[i] : starts[i + 1]] % count).tolist() if i != j}


@st.composite
def grid_points(draw, max_count):
    """On so small a grid, most sets have points that are coincident, collinear, coplanar or cospherical."""
    sizes = draw(st.lists(st.integers(1, 5), min_size=2, max_size=3))
    random = np.random.default_rng(draw(st.integers(0, 9999)))
    return random.integers(0, sizes, (draw(st.integers(0, max_count)), len(sizes))).astype(float), tuple(sizes)


@settings(max_examples=40)
@given(grid_points(max_count=10), st.integers(0, 99))
def test_degenerate_points_have_the_neighbours_of_the_definition_however_they_are_turned(grid, seed):
    points, _ = grid
    expected = brute_force_pairs(points)
    assert found(points) == expected
    assert found(moved(points, seed)) == expected


@settings(max_examples=25)
@given(grid_points(max_count=5))
def test_degenerate_points_on_a_torus_have_the_neighbours_of_the_definition(grid):
    points, period = grid
    expected = brute_force_pairs(points, np.array(period))
    assert found(points, period) == expected
    assert found(0.1 * (points - 2), tuple(0.1 * np.array(period))) == expected


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("period", [None, 32])
@pytest.mark.parametrize("flock", ["even", "clumped", "with a void"])
def test_points_in_general_position_have_their_delaunay_neighbours(dimensions, period, flock):
    random = np.random.default_rng(5)
    points = 32 * random.random((600 if dimensions == 2 else 80, dimensions)) - 16
    if flock == "clumped":
        points = (2 * random.normal(size=points.shape) + 30) % 32 - 16
    if flock == "with a void":
        points = points[np.linalg.norm(points, axis=1) > 14]
    points = points.astype(np.float32)
    assert found(points, period) == delaunay_pairs(points, period)


@pytest.mark.parametrize("shape", [(40,), (9, 8), (5, 4, 6)])
def test_a_lattice_has_no_diagonals(shape):
    points = np.pad(list(np.ndindex(shape)), ((0, 0), (0, 3 - len(shape))))
    assert found(points) == found(moved(points, 1)) == pairs_of(cdist(points, points) == 1)
    period = tuple(0.1 * np.array([*shape, 1, 1][:3]))
    assert (matrix_of(0.1 * points, period).sum(axis=1) == 2 * len(shape)).all()


def test_the_hub_of_a_wheel_touches_the_whole_rim_which_has_no_chords():
    angles = np.arange(500) * 2 * np.pi / 500
    rim = 10 * np.column_stack([np.cos(angles), np.sin(angles)])
    assert matrix_of(rim).sum(axis=1).tolist() == [2] * 500
    assert matrix_of([*rim, (0, 0)]).sum(axis=1).tolist() == [3] * 500 + [500]


def test_opposite_faces_of_a_wrapped_box_are_one_place():
    points = [(-4, 0), (4, 0), (-2, 0), (0, 0), (2, 0)]
    assert {j for i, j in found(points, 8) if i == 0} == {1, 2, 4}


@pytest.mark.parametrize("thickness", [1e-30, 1e-7, 1e-6, 1e-5, 1e-3])
def test_points_that_settle_on_a_plane_keep_their_neighbours_in_it(thickness):
    random = np.random.default_rng(0)
    plane = np.float32(30 * random.random((100, 2)))
    assert found(np.column_stack([plane, thickness * random.normal(size=100)])) >= delaunay_pairs(plane)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_a_far_outlier_or_a_close_twin_costs_no_neighbour(dimensions):
    points = np.float32(np.random.default_rng(0).normal(size=(60, dimensions)))
    expected = delaunay_pairs(points)
    with_outlier = np.vstack([points, [1e5] * dimensions])
    assert found(with_outlier) == delaunay_pairs(with_outlier)
    with_twins = found([*points, *np.nextafter(points, np.float32(9))])
    assert {(i % 60, j % 60) for i, j in with_twins} == expected | {(i, i) for i in range(60)}


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("period", [None, 32])
def test_a_flock_that_collapses_to_a_point_stays_connected_and_leaves_the_rest_alone(dimensions, period):
    random = np.random.default_rng(3)
    core, rest = random.normal(size=(30, dimensions)), np.float32(4 * random.normal(size=(8, dimensions)))
    among_rest = {(i, j) for i, j in found([*rest, [0] * dimensions], period) if max(i, j) < 8}
    for size in [*10.0 ** -np.arange(4, 11), 1e-40]:
        matrix = matrix_of([*rest, *size * core], period)
        assert connected_components(matrix)[0] == 1
        assert pairs_of(matrix[:8, :8]) == among_rest


def test_the_order_of_the_points_does_not_matter():
    points = moved(np.array(list(np.ndindex(6, 6))), 0) + 1e-6 * np.random.default_rng(0).normal(size=(36, 2))
    order = np.random.default_rng(1).permutation(36)
    assert {(order[i], order[j]) for i, j in found(points[order])} == found(points)


def test_if_qhull_fails_a_coarser_grid_is_tried_and_then_it_is_an_error(monkeypatch):
    points = np.random.default_rng(0).random((20, 2))
    expected, diagram_of = found(points), adjacency.diagram_of

    def fail_unless_coarse(sites, rounding):
        if rounding.min() < 1e-7:
            raise QhullError
        return diagram_of(sites, rounding)

    monkeypatch.setattr(adjacency, "diagram_of", fail_unless_coarse)
    assert found(points) == expected
    with pytest.raises(VoronoiError, match="degenerate"):
        found(points / 100)
