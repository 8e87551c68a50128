import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flock3d.geometry.vectors import column, columns, unit
from flock3d.sim.neighbors import sum_nearest, sum_within_radii
from flock3d.sim.neighbors.compiled import kernel
from flock3d.sim.neighbors.nearest_numpy import leaves_in_reach
from flock3d.sim.neighbors.query import Query
from flock3d.sim.neighbors.tree_numpy import build_tree

ENGINES = ("numba", "numpy")


def query_of(positions, velocities, radii=(0, 0, 0), blind_angle=0, period=(0, 0, 0)):
    cohesion, alignment = (np.broadcast_to(radius, len(positions)).astype(np.float32) for radius in radii[:2])
    cosine = np.cos(np.radians(blind_angle / 2)) if blind_angle else 2.0
    birds = (columns(positions), columns(velocities), unit(columns(velocities)))
    return Query(*birds, cohesion, alignment, radii[2], float(cosine), column(period), np.ones(len(positions), bool))


def all_pairs(query):
    """Offsets, distances and who is visible, each from the bird of the row to the bird of the column."""
    positions, period = query.positions.T.astype(float), query.period[:, 0].astype(float)
    offsets = positions[None] - positions[:, None]
    if period.any():
        offsets -= period * np.rint(offsets / period)
    distances = np.sqrt((offsets**2).sum(axis=2))
    visible = -np.einsum("ijk,ki->ij", offsets, query.headings) <= query.blind_cosine * distances
    return offsets, distances + np.diag(np.full(len(positions), np.inf)), visible


def sums_of_all_pairs(query, heeded=None):
    offsets, distances, visible = all_pairs(query)
    cohered, aligned = (
        visible & (distances < radii[:, None]) for radii in (query.cohesion_radii, query.alignment_radii)
    )
    cohered, aligned = (cohered, aligned) if heeded is None else (heeded, heeded)
    close = distances < query.separation_radius
    twins = close & (distances == 0)
    repulsion = -np.einsum("ij,ijk->ik", (close & ~twins) / np.maximum(distances, 1e-4) ** 2, offsets)
    sums = [np.einsum("ij,ijk->ik", cohered, offsets), aligned @ query.velocities.T, repulsion]
    return np.column_stack([*sums, cohered.sum(1), aligned.sum(1), twins.sum(1)]).T


def nearest_of_all_pairs(query, count):
    _, distances, visible = all_pairs(query)
    distances = np.pad(np.where(visible, distances, np.inf), ((0, 0), (0, count)), constant_values=np.inf)
    ranking = np.argsort(distances, axis=1, kind="stable")[:, :count]
    return np.where(np.isfinite(np.take_along_axis(distances, ranking, 1)), ranking, -1)


# Positions are multiples of 1/8 and radii lie between them, so that rounding cannot decide who is a neighbour.
RADII = st.integers(0, 100).map(lambda eighths: np.sqrt(eighths**2 + 0.5) / 8 * bool(eighths))


@st.composite
def queries(draw):
    random, count = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(1, 250))
    extent = np.array(draw(st.tuples(*[st.sampled_from([0, 1, 10, 40, 200])] * 3)))
    positions = np.round(8 * (random.random((count, 3)) - 0.5) * extent) / 8
    wraps = draw(st.booleans())
    positions[0] += 0 if wraps else draw(st.sampled_from([0, 256]))
    radii = draw(st.tuples(RADII, RADII, RADII))
    if draw(st.booleans()):
        own = np.sqrt(random.integers(0, 100, count) ** 2 + 0.5) / 8
        radii = (own, own, radii[2])
    blind_angle = draw(st.sampled_from([0, 40, 90, 180, 270, 350, 360]))
    return query_of(positions, random.normal(size=(count, 3)), radii, blind_angle, (extent + 0.125) * wraps)


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=120)
@given(query=queries())
def test_the_grid_finds_what_all_pairs_find(engine, query):
    np.testing.assert_allclose(sum_within_radii(query, engine), sums_of_all_pairs(query), rtol=1e-4, atol=1e-3)


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=120)
@given(query=queries(), count=st.integers(1, 20))
def test_the_tree_finds_the_nearest_that_all_pairs_find_with_ties_by_id(engine, query, count):
    (sums, nearest), expected = sum_nearest(query, count, engine), nearest_of_all_pairs(query, count)
    np.testing.assert_array_equal(nearest, expected)
    heeded = (expected[..., None] == np.arange(len(expected))).any(axis=1)
    np.testing.assert_allclose(sums, sums_of_all_pairs(query, heeded), rtol=1e-4, atol=1e-3)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_flock_large_enough_to_be_split_into_batches_with_one_bird_far_away(engine):
    random = np.random.default_rng(1)
    positions, velocities = random.integers(0, 160, (2200, 3)) / 8, random.normal(size=(2200, 3))
    positions[7] = (90_000, 0, 0)
    query = query_of(positions, velocities, (6.01, 4.01, 2.01), 90)
    np.testing.assert_allclose(sum_within_radii(query, engine), sums_of_all_pairs(query), rtol=1e-4, atol=1e-3)
    near = np.arange(2200) != 7  # from so far away, single precision cannot rank the others
    np.testing.assert_array_equal(sum_nearest(query, 64, engine)[1][near], nearest_of_all_pairs(query, 64)[near])


def test_a_bird_at_the_front_that_sees_nobody_opens_few_boxes():
    positions = np.random.default_rng(1).random((20_000, 3)) * 50
    tree = build_tree(columns(positions))
    query = query_of(positions, np.tile([1.0, 0, 0], (20_000, 1)), blind_angle=270).in_order(tree.order)
    front = query.positions[0].argmax(keepdims=True)
    ((_, leaves),) = leaves_in_reach(query, tree, np.full(len(tree.order), np.inf), front, np.ones(1, int))
    assert len(leaves) < 0.01 * tree.leaves


def test_threads_and_a_fresh_compile_change_no_bit_and_only_the_compile_is_announced(tmp_path):
    program = (
        "import flock3d, hashlib;"
        "sim = flock3d.Simulation(flock3d.load_scene('boids', {'flock.count': 10_000, 'world.size': [200, 90, 200]}));"
        "sim.step(10); sim.set('perception.neighbors', 'nearest'); sim.step(10);"
        "print(hashlib.sha1(sim.frame.birds.positions.tobytes()).hexdigest())"
    )
    fresh, cached = (
        subprocess.run(
            [sys.executable, "-c", program],
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_NUM_THREADS": threads},
            capture_output=True,
            text=True,
            check=True,
        )
        for threads in ("1", "3")
    )
    assert fresh.stdout == cached.stdout
    assert "Compiling" in fresh.stderr
    assert cached.stderr == ""


def test_with_nowhere_to_keep_compiled_code_a_kernel_still_runs(monkeypatch):
    monkeypatch.setattr("numba.core.caching._CacheLocator.ensure_cache_path", lambda _: os.mkdir("/no/such/folder"))  # noqa: PTH102

    def doubled(number):
        return 2 * number

    assert kernel(doubled)(21) == 42
