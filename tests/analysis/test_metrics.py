from dataclasses import astuple

import pytest

from flock3d import measure
from tests.helpers import start


@pytest.mark.parametrize(
    ("positions", "velocities", "expected"),
    [
        ([], [], (0, 0, 0)),
        ([[0, 5, 0]], [[0, 3, 4]], (1, 5, 0)),
        ([[0, 5, 0], [2, 5, 0]], [[5, 0, 0], [-9, 0, 0]], (0, 7, 2)),
        ([[0, 5, 0], [1, 5, 0], [5, 5, 0]], [[6, 0, 0], [0, 0, 9], [0, 0, 12]], (5**0.5 / 3, 9, 2)),
    ],
)
def test_the_measures_match_cases_worked_by_hand(positions, velocities, expected):
    frame = start({"predators.count": 1}, positions=positions, velocities=velocities).frame
    assert astuple(measure(frame)) == pytest.approx(expected)
