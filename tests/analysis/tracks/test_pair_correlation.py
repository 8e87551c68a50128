"""g(r), against closed forms."""

import numpy as np
import pytest

import flock3d
from flock3d.analysis.tracks import pair_correlation
from flock3d.analysis.tracks.ideal_gas import Region
from tests.helpers import start
from tests.io.tracks.helpers import as_tracks

DIMENSIONS = pytest.mark.parametrize("dimensions", [2, 3])


def in_fifths(table):
    """g in five wide bins, which have less noise."""
    sums = table.groupby(table.index // 20).sum()
    return list(sums.pairs / sums.expected)


@DIMENSIONS
def test_an_ideal_gas_in_a_wrapped_world_gives_1_whatever_its_count_at_each_time(dimensions):
    positions = np.random.default_rng(1).uniform(0, 10, (150, 100, dimensions))
    positions[:75, 10:] = np.nan
    table = as_tracks(positions, period=10).pair_correlation(max_distance=5)
    assert in_fifths(table) == pytest.approx([1] * 5, abs=0.05)
    assert table.g[50:].mean() == pytest.approx(1, abs=0.005)


@DIMENSIONS
def test_a_small_ideal_gas_in_a_drifting_ellipsoid_gives_1(dimensions):
    rng = np.random.default_rng(2)
    ball = rng.normal(size=(400, 60, dimensions + 2))
    ball = (ball / np.linalg.norm(ball, axis=2, keepdims=True))[..., :dimensions]  # uniform in the unit ball
    positions = ball @ (np.eye(dimensions) + np.tri(dimensions)) + np.arange(400)[:, None, None]
    table = as_tracks(positions).pair_correlation()
    assert in_fifths(table) == pytest.approx([1] * 5, abs=0.08)
    assert table.pairs.sum() / table.expected.sum() == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(("dimensions", "shells"), [(2, [4, 4, 0, 4]), (3, [6, 12, 8, 6])])
@pytest.mark.parametrize("centers", [2000, 7])
def test_a_lattice_has_its_coordination_numbers_across_the_seam(dimensions, shells, centers, monkeypatch):
    monkeypatch.setattr(pair_correlation, "MAX_CENTERS", centers)
    sites = np.indices([6] * dimensions).reshape(dimensions, -1).T
    table = as_tracks(np.array([sites, sites + 0.25]), period=6).pair_correlation(max_distance=2.13)
    edges = np.linspace(0, 2.13, 101)
    shell_volumes = np.diff(np.pi * edges**2 if dimensions == 2 else 4 / 3 * np.pi * edges**3)
    neighbors = table.g * shell_volumes * (len(sites) - 1) / 6**dimensions
    peaks = np.searchsorted(edges, np.sqrt([1, 2, 3, 4])) - 1
    assert list(neighbors[peaks]) == pytest.approx(shells)
    assert neighbors.sum() == pytest.approx(sum(shells))


def test_the_edge_correction_gives_the_distances_of_random_points_in_a_square():
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1], [0.9, 0.8], [0.8, 0.9]])
    r = np.linspace(0, 1, 6)
    exact = np.diff(np.pi * r**2 - 8 / 3 * r**3 + r**4 / 2)
    region = Region.hull(corners, 100_000, np.random.default_rng(1))
    assert list(region.pair_probabilities(r)) == pytest.approx(exact, rel=0.04)


def test_a_flat_wrapped_run_is_two_dimensional_and_reaches_half_its_world():
    world = {"boundary": "wrap", "flat": True, "size": [40, 10, 60]}
    tracks = start({"engine": "numpy", "flock.count": 9, "world": world}).record(0)
    table = tracks.pair_correlation()
    assert table.expected.sum() == pytest.approx(9 * 8 * np.pi * 20**2 / (40 * 60))
    with pytest.raises(flock3d.Flock3DError, match="at most 20,"):
        tracks.pair_correlation(max_distance=21)


@pytest.mark.parametrize("count", [1, 3, 9])
def test_animals_in_a_line_enclose_nothing_and_give_no_rows(count):
    line = np.arange(count)[:, None] * [1.0, 2.0]
    assert as_tracks(np.array([line, line + 1])).pair_correlation().empty
