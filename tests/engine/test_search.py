import os
import subprocess
import sys
from dataclasses import dataclass, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flock3d.engine.backends import glsl as gpu
from flock3d.engine.backends import llvm as compiled
from flock3d.engine.batch import Search
from flock3d.engine.kernels.jit import kernel
from flock3d.engine.table import Table
from tests.engine.formulas import ENGINES, inputs_of, stepped


@dataclass
class Query:
    positions: np.ndarray
    headings: np.ndarray
    radii: np.ndarray
    states: np.ndarray  # those in state 1 cannot be found
    blind_angle: float = 0
    period: tuple = (0, 0, 0)

    @property
    def cosine(self):
        return float(np.cos(np.radians(self.blind_angle / 2))) if self.blind_angle else 2.0


def sums(batch, nearest=None):
    """Of what tells one set of neighbours from another."""
    search = Search(batch.old("position"), batch.old("radius"), batch.old("heading"), batch.inputs.cosine, states=1)
    near = batch.inputs.now.rows.search(search._replace(nearest=nearest))
    batch.write(
        count=near.count, total=near.sum(near.rank**2), least=near.min(near.rank), mean=near.mean(near.position)
    )


def nearest_sums(batch):
    sums(batch, batch.inputs.nearest)


def table_of(query, sort):
    count = len(query.positions)
    order = compiled.spatial_order(query.positions.T) if sort else np.arange(count)
    blank = {"count": np.zeros(count, int), "total": np.zeros(count, int), "least": np.zeros(count, int)}
    given = {"position": query.positions.T, "heading": query.headings.T, "radius": query.radii, "state": query.states}
    table = Table.of(
        **{name: each[..., order] for name, each in given.items()}, rank=order, mean=np.zeros((3, count)), **blank
    )
    return replace(table, period=tuple(map(float, query.period)), by_rank=np.argsort(order).astype(np.int32))


def check(engine, query, nearest=None, sort=True, rows=slice(None)):
    table = table_of(query, sort)
    new = stepped(engine, nearest_sums if nearest else sums, table, cosine=query.cosine, nearest=nearest)
    offsets, ranks = query.positions[None] - query.positions[:, None], np.arange(len(query.positions))
    if any(query.period):
        offsets -= query.period * np.rint(offsets / query.period)
    distances = np.sqrt((offsets**2).sum(axis=2))
    seen = -np.einsum("ijk,ik->ij", offsets, query.headings) <= query.cosine * distances
    seen &= (distances < query.radii[:, None]) & (query.states == 0) & (ranks != ranks[:, None])
    if nearest:
        seen &= np.argsort(np.argsort(np.where(seen, distances, np.inf), axis=1, kind="stable"), axis=1) < nearest
    found = {name: new[name][..., table.by_rank].T[rows] for name in ("count", "total", "least", "mean")}
    np.testing.assert_array_equal(found["count"], seen.sum(axis=1)[rows])
    np.testing.assert_array_equal(found["total"], (seen @ ranks**2).astype(np.int32)[rows])
    np.testing.assert_array_equal(found["least"], seen.argmax(axis=1)[rows])
    means = seen @ query.positions / seen.sum(axis=1, keepdims=True).clip(1)
    np.testing.assert_allclose(found["mean"], means[rows], atol=1e-3)


def directions(random, count):
    headings = random.normal(size=(count, 3))
    return headings / np.linalg.norm(headings, axis=1, keepdims=True)


# Positions are multiples of 1/8 and radii lie between them, so that rounding cannot decide who is a neighbour.
@st.composite
def queries(draw):
    random, count = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(1, 250))
    extent = np.array(draw(st.tuples(*[st.sampled_from([0, 1, 10, 40, 200])] * 3)))
    positions = np.round(8 * (random.random((count, 3)) - 0.5) * extent) / 8
    wraps = draw(st.booleans())
    positions[0] += 0 if wraps else draw(st.sampled_from([0, 256]))
    eighths = random.integers(0, 100, count) if draw(st.booleans()) else np.full(count, draw(st.integers(0, 100)))
    radii = np.sqrt(eighths**2 + 0.5) / 8 * (eighths > 0) + draw(st.sampled_from([0, 0, np.inf]))
    states = (random.random(count) < draw(st.sampled_from([0, 0.5]))).astype(int)
    blind_angle = draw(st.sampled_from([0, 40, 90, 180, 270, 350]))
    return Query(positions, directions(random, count), radii, states, blind_angle, tuple((extent + 0.125) * wraps))


@ENGINES
@settings(max_examples=120)
@given(query=queries(), sort=st.booleans())
def test_a_radius_finds_what_all_pairs_find_in_any_order(engine, query, sort):
    check(engine, query, sort=sort)


@ENGINES
@settings(max_examples=120)
@given(query=queries(), count=st.integers(1, 20), sort=st.booleans())
def test_the_nearest_are_those_that_all_pairs_find_with_ties_by_rank(engine, query, count, sort):
    check(engine, query, count, sort)


@ENGINES
def test_a_flock_large_enough_to_be_shared_between_threads_with_one_bird_far_away(engine):
    random = np.random.default_rng(1)
    positions = random.integers(0, 160, (2200, 3)) / 8
    positions[7] = (90_000, 0, 0)
    query = Query(positions, directions(random, 2200), np.full(2200, 6.01), np.zeros(2200, int), 90)
    check(engine, query)
    # From so far away, single precision cannot rank the others.
    check(engine, replace(query, radii=query.radii + np.inf), 64, rows=np.arange(2200) != 7)


@pytest.mark.parametrize(("engine", "most"), [(compiled, 2.6), pytest.param(gpu, 3.2, marks=pytest.mark.gpu)])
def test_in_spatial_order_a_tile_is_about_as_small_as_eight_birds_allow(engine, most):
    positions = np.random.default_rng(1).random((3, 8000)).astype(np.float32) * 20
    order = engine.spatial_order(positions)
    assert sorted(order) == list(range(8000))
    assert np.ptp(positions[:, order].reshape(3, -1, 8), axis=2).max(axis=0).mean() < most  # their cube's side is 2


@ENGINES
def test_watching_a_row_tells_its_radius_and_its_neighbours(engine):
    positions = np.arange(40.0)[:, None] * (1, 0, 0)
    table = table_of(Query(positions, positions, np.full(40, 2.5), np.zeros(40, int)), sort=False)
    (watched,) = engine.Program([sums]).watch(inputs_of(table, cosine=2.0), 17, engine.resident(table).successor())
    ((radius, rows),) = watched.searches
    assert (radius, sorted(rows)) == (2.5, [15, 16, 18, 19])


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
