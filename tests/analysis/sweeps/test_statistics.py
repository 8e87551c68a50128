"""A measure's variance and Binder cumulant."""

import numpy as np
import pandas as pd
import pytest

import flock3d as api
from flock3d.analysis.sweeps.statistics import summarize

RNG = np.random.default_rng(1)


@pytest.mark.parametrize(
    ("samples", "expected"),
    [
        (np.full(9, 1e-200), 2 / 3),  # order
        (RNG.normal(size=200_000), 0),  # disorder, of a scalar
        (np.linalg.norm(RNG.normal(size=(200_000, 2)), axis=1), 1 / 3),  # and of a polarization, in 2D
        (np.linalg.norm(RNG.normal(size=(200_000, 3)), axis=1), 4 / 9),  # and in 3D
        (np.array([0, 0, 0, 1, np.nan]), -1 / 3),  # coexisting phases
        (np.zeros(9), np.nan),
        (np.array([0.5, np.nan]), np.nan),
    ],
)
def test_the_binder_cumulant_has_its_known_limits(samples, expected):
    assert summarize(samples, "binder") == pytest.approx(expected, abs=0.01, nan_ok=True)


@pytest.mark.usefixtures("in_empty_folder")
def test_the_command_and_python_take_both_over_the_last_seconds(flock3d):
    @api.observable
    def clock(frame):
        return frame.time

    small = {"engine": "numpy", "dt": 0.1, "flock.count": 3}
    statistics = {"variance": ["clock", "polarization"], "binder": "clock"}
    scene = api.load_scene("boids", small)
    table = api.sweep(scene, {"flock.noise": [1]}, seeds=1, seconds=0.4, last=0.2, jobs=0, **statistics)
    times = np.array([0.2, 0.3, 0.4])
    assert table.clock_variance[0] == pytest.approx(0.02 / 3)
    assert table.clock_binder[0] == pytest.approx(1 - np.mean(times**4) / (3 * np.mean(times**2) ** 2))
    assert table.polarization_variance[0] > 0

    settings = " ".join(f"--set {key}={value}" for key, value in small.items())
    flock3d(
        f"sweep {settings} --vary flock.noise=1 --seeds 1 --seconds 0.4 --jobs 0 -o r.csv "
        "--binder clock --variance polarization --variance clock"
    )
    pd.testing.assert_frame_equal(pd.read_csv("r.csv").iloc[:, :-1], table.iloc[:, :-1], check_dtype=False)
