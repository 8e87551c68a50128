import itertools
from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from flock3d import Flock3DError, State, measure
from tests.helpers import MIDAIR, ROOMY, norm, start, with_birds

WRAPPED = {"world.boundary": "wrap", "world.size": [20, 20, 20]}


def frame_of(positions, velocities=None, changes=ROOMY, middle=MIDAIR):
    velocities = np.tile([0, 0, 8], (len(positions), 1)) if velocities is None else velocities
    return start(changes | {"predators.count": 1}, "boids", np.reshape(positions, (-1, 3)) + middle, velocities).frame


def lattice(*counts):
    return np.array(list(itertools.product(*(np.arange(count) - (count - 1) / 2 for count in counts))))


@pytest.mark.parametrize(
    ("positions", "velocities", "expected"),
    [
        ([], [], (np.nan,) * 6),
        ([[0, 0, 0]], [[0, 3, 4]], (np.nan, np.nan, 5, np.nan, 0, 1)),
        ([[0, 0, 0], [0.25, 0, 0]], [[5, 0, 0], [-9, 0, 0]], (0, 0, 7, 0.25, 1, 1)),
        ([[0, 0, 0], [1, 0, 0], [7, 0, 0]], [[6, 0, 0], [0, 0, 9], [0, 0, -12]], (1 / 3, 2 / 3, 9, 8 / 3, 0, 2)),
        ([[4, 0, 0], [0, 0, 4], [-4, 0, 0]] * 2, [[0, 0, 5]] * 6, (1, 0, 5, 0, 3, 3)),
        (
            [[4, 0, 0], [0, 0, 4], [-4, 0, 0], [0, 0, -4]],
            [[0, 0, 5], [-5, 0, 0], [0, 0, -5], [9, 0, 0]],
            (0, 1, 6, 32**0.5, 0, 4),
        ),
    ],
    ids=["nobody", "one", "head on", "three in a line", "three pairs of twins", "a mill"],
)
def test_the_measures_match_cases_worked_by_hand(positions, velocities, expected):
    measured = measure(frame_of(positions, velocities))
    assert astuple(measured)[:6] == pytest.approx(expected, nan_ok=True)
    assert (measured.proportions, measured.correlation_length) == (None, None)


def test_perched_birds_are_left_out():
    frame = frame_of([[0, 0, 0], [0.25, 0, 0], [3, 0, 0]], [[5, 0, 0], [0, 0, 0], [7, 0, 0]])
    for states, expected in (([0, 2, 1], (1, 0, 6, 3, 0, 1)), ([State.PERCHED] * 3, (np.nan,) * 6)):
        sitting = with_birds(frame, states=np.array(states))
        assert astuple(measure(sitting, shape=True))[:6] == pytest.approx(expected, nan_ok=True)


def test_a_chain_is_one_group_just_as_far_as_its_links_reach():
    frame = frame_of(4 * lattice(6, 1, 1))
    assert [measure(frame, linking_distance=reach).group_count for reach in (None, 4, 3.99, 0)] == [1, 1, 6, 6]
    assert measure(frame_of(4 * lattice(6, 1, 1), changes=ROOMY | {"measures.linking_distance": 1})).group_count == 6


def test_a_flock_astride_a_seam_measures_as_it_does_in_the_middle():
    random = np.random.default_rng(1)
    offsets, velocities = random.normal(size=(60, 3)) * (2, 0.5, 1), random.normal(size=(60, 3))
    middle, corner = (
        astuple(measure(frame_of(offsets, velocities, WRAPPED, at), linking_distance=1.2, shape=True))
        for at in ((0, 10, 0), (10, 20, -10))
    )
    assert corner == pytest.approx(middle, rel=1e-3, nan_ok=True)


@settings(max_examples=60)
@given(seed=st.integers(0, 999), clumps=st.integers(1, 40), tightness=st.sampled_from([0, 0.1, 2]), wraps=st.booleans())
def test_groups_spacing_and_collisions_are_those_of_all_pairs(seed, clumps, tightness, wraps):
    random = np.random.default_rng(seed)
    offsets = random.uniform(-9, 9, (clumps, 3))[random.integers(0, clumps, 300)] + tightness * random.random((300, 3))
    frame = frame_of(offsets, None, *((WRAPPED, (0, 10, 0)) if wraps else ()))
    apart = frame.birds.positions[:, None].astype(float) - frame.birds.positions
    distances = norm(apart - 20 * np.rint(apart / 20) * wraps) + np.diag(np.full(300, np.inf))
    measured = measure(frame)
    assert measured.group_count == connected_components(distances <= 5)[0]
    assert measured.collisions == (distances <= 0.4).sum() / 2
    assert measured.nearest_distance == pytest.approx(distances.min(axis=1).mean())


@pytest.mark.parametrize(("sides", "tilt"), [((18, 3, 9), 0), ((3, 18, 9), 90), ((54, 9, 27), 0)])
def test_a_brick_of_birds_has_its_proportions_and_a_stray_does_not_count(sides, tilt):
    measured = measure(frame_of([*lattice(*sides), (200, 0, 0)]), shape=True)
    deviations = np.sqrt(np.sort(sides) ** 2 - 1)  # of n points a metre apart, times √12
    assert measured.proportions == pytest.approx(deviations / deviations[0])
    assert measured.tilt == pytest.approx(tilt, abs=0.01)
    assert measured.extent == pytest.approx(norm(np.subtract(sides, 1)))
    assert measured.largest_share == pytest.approx(1 - 1 / (np.prod(sides) + 1))


def test_a_line_that_shears_is_correlated_over_the_length_that_calculus_gives():
    """With u = x on a line of length L, the mean of x (x + r) is ((L - r)² - 3 r²) / 12: zero at L / (1 + √3)."""
    line = lattice(400, 1, 1) / 4
    measured = measure(frame_of(line, line[:, ::-1] / 10 + (5, 0, 0)), shape=True)
    assert measured.correlation_length == pytest.approx(100 / (1 + 3**0.5), rel=0.005)


def test_one_pair_that_swerves_apart_does_not_hide_a_flock_s_correlation():
    """The pair is alone in the first bin of distances, and its velocities are opposed."""
    brick = lattice(20, 5, 5)
    pair = np.array([[0, 0.5, 0.45], [0, 0.5, 0.55]])
    shear = brick[:, :1] * (0, 0, 0.1)
    swerve = np.array([[0, 0, -0.5], [0, 0, 0.5]])
    drift = np.array([5, 0, 0])
    alone = measure(frame_of(brick, shear + drift), shape=True)
    joined = measure(frame_of([*brick, *pair], np.vstack([shear, swerve]) + drift), shape=True)
    assert joined.correlation_length == pytest.approx(alone.correlation_length, rel=0.02)


@pytest.mark.parametrize("positions", [[], [[0, 0, 0]], [[0, 0, 0]] * 9, lattice(4, 1, 4)], ids=len)
def test_too_few_birds_or_a_flat_flock_have_no_proportions_and_rigid_flight_no_correlation(positions):
    measured = measure(frame_of(positions), shape=True)
    assert np.isnan([*measured.proportions[1:], measured.correlation_length]).all()


def test_a_mistaken_call_is_explained():
    with pytest.raises(Flock3DError, match=r"sim\.frame"):
        measure(start())
    with pytest.raises(Flock3DError, match="linking_distance"):
        measure(start().frame, linking_distance=-1)
