"""Velocities that are derived from positions."""

import pytest

from tests.io.tracks.helpers import load_rows

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_a_step_there_and_back_has_no_heading_at_any_frame_rate():
    rows = " / ".join(f"{frame},a,{frame % 2},0 / {frame},b,5,{frame} / {frame},c,7,{frame}" for frame in range(9))
    assert list(load_rows(f"frame,id,x,y / {rows}", frame_rate=30).measures().polarization[1:-1]) == pytest.approx(
        [1] * 7
    )


def test_infinity_is_a_gap_and_a_sample_between_two_gaps_has_no_speed():
    xs = [0, 1, 2, "inf", 50, "inf", 6, 7, 8, 9]
    measures = load_rows("t,id,x,y / " + " / ".join(f"{t},a,{x},0" for t, x in enumerate(xs))).measures()
    assert (list(measures.t[measures.mean_speed.isna()]), measures.mean_speed.mean()) == ([4], 1)


def test_uneven_samples_give_the_true_velocity_of_a_steady_push(play):
    replay = play("t,id,x,y\n" + "".join(f"{t},a,{t * t},0\n" for t in (0, 1, 2.5, 3.5)))
    assert replay.tracks.velocities[0, 1:3] == pytest.approx([2, 5])
