import numpy as np
import pandas as pd
import pytest

from flock3d import load_tracks
from tests.io.tracks.helpers import load_rows

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.mark.parametrize(("rate", "decimals", "with_frames"), [(60, 2, True), (250, 2, True), (29.97, 2, False)])
def test_rounded_times_give_the_speed_of_the_true_ones(rate, decimals, with_frames):
    frames = np.delete(np.arange(200), [70, 71, 72])
    table = pd.DataFrame({"frame": frames, "time": (frames / rate).round(decimals), "x": frames / rate, "y": 0})
    speeds = load_tracks(table if with_frames else table.drop(columns="frame")).measures().mean_speed
    assert list(speeds) == pytest.approx([1] * len(frames), rel=2e-3)


def test_a_morning_and_an_evening_are_of_one_day():
    times = load_rows("t,x,y / 06:00:00,0,0 / 06:00:01,1,0 / 06:00:02,2,0 / 20:00:00,9,0").measures().t
    assert list(times) == [0, 1, 2, 14 * 3600]


def test_loggers_that_tick_just_apart_at_noon_count_seconds_and_not_days():
    rows = " / ".join(f"{50000 + 0.1 * step + 0.0005 * id},{id},{step},{id}" for step in range(9) for id in range(3))
    assert load_rows(f"time,id,x,y / {rows}").measures().mean_speed.mean() == pytest.approx(10)
