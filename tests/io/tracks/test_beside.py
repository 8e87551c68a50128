"""A recording that plays beside a simulated flock."""

import numpy as np
import pytest
from PIL import Image

from flock3d import Flock3DError
from tests.analysis.calibration.helpers import circling
from tests.helpers import bits, fly, start

BESIDE = {"flock.count": 5, "compare.tracks.file": "row.csv"}


@pytest.fixture(autouse=True)
def tracks(in_empty_folder):
    circling(seconds=2).to_csv("row.csv", index=False)


def test_the_recording_keeps_time_at_the_flocks_height_repeats_and_leaves_the_flight_alone():
    sim = start(BESIDE | {"compare.enabled": True})
    first, later, again = (fly(sim, seconds).second.birds.positions for seconds in (0.5, 1, 1))
    assert np.linalg.norm(later - first, axis=1) == pytest.approx([2 * 20 * np.sin(8 / 20 / 2)] * 6, rel=1e-4)
    assert again == pytest.approx(first, abs=1e-4)
    assert first[:, 1] == pytest.approx(13)
    assert bits(sim.frame) == bits(fly(start(BESIDE), 2.5))


def test_an_event_can_bring_it_in():
    sim = start(BESIDE | {"events": [{"time": 0.5, "set": {"compare.enabled": True}}]})
    assert sim.frame.second is None
    assert len(fly(sim, 1).second.birds) == 6


def test_a_missing_file_refuses_only_the_comparison():
    sim = start(BESIDE | {"compare.tracks.file": "gone.csv"})
    with pytest.raises(Flock3DError, match=r"gone\.csv"):
        sim.set("compare.enabled", True)
    assert not sim.scene.compare.enabled


def test_render_draws_it_on_the_right(flock3d, gl):
    options = "--set look.stage=plain --set measures.plots=false --size 320x120 --seconds 0.1"
    flock3d(f"render boids --birds 0 --set compare.tracks.file=row.csv --compare {options} -o both.png")
    is_dark = np.asarray(Image.open("both.png").convert("L"))[30:] < 170
    assert not is_dark[:, :150].any()
    assert is_dark[:, 170:].any()
