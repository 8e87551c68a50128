"""Every engine's searches find the neighbours that a test of all pairs finds."""

from dataclasses import dataclass, replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from flock3d.engine.backends import llvm
from flock3d.engine.search import Search
from flock3d.engine.table import Table
from tests.engine.formulas import ENGINES, inputs_of, run_formula


@dataclass
class Flock:
    positions: np.ndarray
    headings: np.ndarray
    radii: np.ndarray
    states: np.ndarray  # those in state 1 cannot be found
    blind_angle: float = 0
    period: tuple = (0, 0, 0)

    @property
    def cosine(self):
        return float(np.cos(np.radians(self.blind_angle / 2))) if self.blind_angle else 2.0


def summarize(batch, nearest=None):
    """Write statistics that tell one set of neighbours from another."""
    search = Search(batch.old("position"), batch.old("radius"), batch.old("heading"), batch.inputs.cosine, states=1)
    near = batch.inputs.now.rows.search(search._replace(nearest=nearest))
    batch.write(
        count=near.count, total=near.sum(near.rank**2), least=near.min(near.rank), mean=near.mean(near.position)
    )


def summarize_nearest(batch):
    summarize(batch, batch.inputs.nearest)


def table_of(flock, sort):
    count = len(flock.positions)
    order = llvm.spatial_order(flock.positions.T) if sort else np.arange(count)
    blank = {"count": np.zeros(count, int), "total": np.zeros(count, int), "least": np.zeros(count, int)}
    given = {"position": flock.positions.T, "heading": flock.headings.T, "radius": flock.radii, "state": flock.states}
    table = Table.of(
        **{name: each[..., order] for name, each in given.items()}, rank=order, mean=np.zeros((3, count)), **blank
    )
    return replace(table, period=tuple(map(float, flock.period)), by_rank=np.argsort(order).astype(np.int32))


def check(engine, flock, nearest=None, sort=True, rows=slice(None)):
    table = table_of(flock, sort)
    new = run_formula(engine, summarize_nearest if nearest else summarize, table, cosine=flock.cosine, nearest=nearest)
    offsets, ranks = flock.positions[None] - flock.positions[:, None], np.arange(len(flock.positions))
    if any(flock.period):
        offsets -= flock.period * np.rint(offsets / flock.period)
    distances = np.sqrt((offsets**2).sum(axis=2))
    seen = -np.einsum("ijk,ik->ij", offsets, flock.headings) <= flock.cosine * distances
    seen &= (distances < flock.radii[:, None]) & (flock.states == 0) & (ranks != ranks[:, None])
    if nearest:
        seen &= np.argsort(np.argsort(np.where(seen, distances, np.inf), axis=1, kind="stable"), axis=1) < nearest
    found = {name: new[name][..., table.by_rank].T[rows] for name in ("count", "total", "least", "mean")}
    np.testing.assert_array_equal(found["count"], seen.sum(axis=1)[rows])
    np.testing.assert_array_equal(found["total"], (seen @ ranks**2).astype(np.int32)[rows])
    np.testing.assert_array_equal(found["least"], seen.argmax(axis=1)[rows])
    means = seen @ flock.positions / seen.sum(axis=1, keepdims=True).clip(1)
    np.testing.assert_allclose(found["mean"], means[rows], atol=1e-3)


def directions(random, count):
    headings = random.normal(size=(count, 3))
    return headings / np.linalg.norm(headings, axis=1, keepdims=True)


# Positions are multiples of 1/8 and radii lie between them, so that rounding cannot decide who is a neighbour.
@st.composite
def flocks(draw):
    random, count = np.random.default_rng(draw(st.integers(0, 999))), draw(st.integers(1, 250))
    extent = np.array(draw(st.tuples(*[st.sampled_from([0, 1, 10, 40, 200])] * 3)))
    positions = np.round(8 * (random.random((count, 3)) - 0.5) * extent) / 8
    wraps = draw(st.booleans())
    positions[0] += 0 if wraps else draw(st.sampled_from([0, 256]))
    eighths = random.integers(0, 100, count) if draw(st.booleans()) else np.full(count, draw(st.integers(0, 100)))
    radii = np.sqrt(eighths**2 + 0.5) / 8 * (eighths > 0) + draw(st.sampled_from([0, 0, np.inf]))
    states = (random.random(count) < draw(st.sampled_from([0, 0.5]))).astype(int)
    blind_angle = draw(st.sampled_from([0, 40, 90, 180, 270, 350]))
    return Flock(positions, directions(random, count), radii, states, blind_angle, tuple((extent + 0.125) * wraps))


@ENGINES
@settings(max_examples=120)
@given(flock=flocks(), sort=st.booleans())
def test_a_radius_finds_what_all_pairs_find_in_any_order(engine, flock, sort):
    check(engine, flock, sort=sort)


@ENGINES
@settings(max_examples=120)
@given(flock=flocks(), count=st.integers(1, 20), sort=st.booleans())
def test_the_nearest_are_those_that_all_pairs_find_with_ties_by_rank(engine, flock, count, sort):
    check(engine, flock, count, sort)


@ENGINES
def test_a_flock_large_enough_to_be_shared_between_threads_with_one_bird_far_away(engine):
    random = np.random.default_rng(1)
    positions = random.integers(0, 160, (2200, 3)) / 8
    positions[7] = (90_000, 0, 0)
    flock = Flock(positions, directions(random, 2200), np.full(2200, 6.01), np.zeros(2200, int), 90)
    check(engine, flock)
    # From so far away, single precision cannot rank the others.
    check(engine, replace(flock, radii=flock.radii + np.inf), 64, rows=np.arange(2200) != 7)


@ENGINES
def test_probing_a_row_reports_its_radius_and_its_neighbours(engine):
    positions = np.arange(40.0)[:, None] * (1, 0, 0)
    table = table_of(Flock(positions, positions, np.full(40, 2.5), np.zeros(40, int)), sort=False)
    (probed,) = engine.Program([summarize]).probe(inputs_of(table, cosine=2.0), 17, engine.resident(table).successor())
    ((radius, rows),) = probed.searches
    assert (radius, sorted(rows)) == (2.5, [15, 16, 18, 19])
