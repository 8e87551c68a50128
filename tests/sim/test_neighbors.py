import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flock3d.geometry.vectors import column, columns, unit
from flock3d.sim.neighbors import sum_within_radii
from flock3d.sim.neighbors.query import Query

ENGINES = ("numba", "numpy")


def all_pairs(positions, velocities, cohesion, alignment, separation):
    offsets = positions[None] - positions[:, None]
    distances = np.linalg.norm(offsets, axis=2) + np.diag(np.full(len(positions), np.inf))
    cohered, aligned, close, twins = (
        distances < radius for radius in (cohesion, alignment, separation, min(separation, 1e-4))
    )
    repulsion = -np.einsum("ij,ijk->ik", (close & ~twins) / np.maximum(distances, 1e-4) ** 2, offsets)
    sums = [np.einsum("ij,ijk->ik", cohered, offsets), aligned @ velocities, repulsion]
    return np.column_stack([*sums, cohered.sum(1), aligned.sum(1), twins.sum(1)]).T


def query_of(positions, velocities, cohesion, alignment, separation):
    radii = (np.full(len(positions), radius, np.float32) for radius in (cohesion, alignment))
    return Query(
        columns(positions), columns(velocities), unit(columns(velocities)), *radii, separation, 2.0, column((0, 0, 0))
    )


# Positions are multiples of 1/8 and radii lie between them, so that rounding cannot decide who is a neighbour.
RADII = st.integers(0, 100).map(lambda eighths: np.sqrt(eighths**2 + 0.5) / 8 * bool(eighths))


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=60)
@given(
    seed=st.integers(0, 999),
    count=st.integers(1, 250),
    extent=st.tuples(*[st.sampled_from([0, 1, 10, 40, 5000])] * 3),
    radii=st.tuples(RADII, RADII, RADII),
    stray=st.sampled_from([0, 90_000]),
)
def test_the_grid_finds_what_all_pairs_find(engine, seed, count, extent, radii, stray):
    random = np.random.default_rng(seed)
    positions = np.round(8 * (random.random((count, 3)) - 0.5) * extent) / 8
    positions[0] += stray
    velocities = random.normal(size=(count, 3))
    found = sum_within_radii(query_of(positions, velocities, *radii), engine)
    np.testing.assert_allclose(found, all_pairs(positions, velocities, *radii), rtol=1e-4, atol=1e-3)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_flock_large_enough_to_be_split_into_batches(engine):
    random = np.random.default_rng(1)
    positions, velocities = random.integers(0, 160, (1500, 3)) / 8, random.normal(size=(1500, 3))
    found = sum_within_radii(query_of(positions, velocities, 6.01, 4.01, 2.01), engine)
    np.testing.assert_allclose(found, all_pairs(positions, velocities, 6.01, 4.01, 2.01), rtol=1e-4, atol=1e-3)


def test_threads_and_a_fresh_compile_change_no_bit_and_only_the_compile_is_announced(tmp_path):
    program = (
        "import flock3d, hashlib;"
        "sim = flock3d.Simulation(flock3d.load_scene('boids', {'flock.count': 10_000, 'world.size': [200, 90, 200]}));"
        "sim.step(15); print(hashlib.sha1(sim.frame.birds.positions.tobytes()).hexdigest())"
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
