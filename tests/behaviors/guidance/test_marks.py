"""Marks: the flock's centre is there on time, or the run is refused or stopped."""

import copy
import re
from pathlib import Path

import numpy as np
import pytest

from flock3d import Flock3DError, load_scene
from flock3d.core.errors import MarkError
from flock3d.sim.frame import Span
from flock3d.sim.loop.loop import Loop
from flock3d.sim.sampling import frames_at
from flock3d.web.live.content import live_content
from flock3d.web.live.offers import NotLiveError
from tests.helpers import ROOMY, bits, fly, norm, start

SMALL = {"flock.count": 30, "dt": 0.04, "shot.fps": 24}
STREAM = ROOMY | {"start": {"center": [0, 1000, 0], "size": [6, 4, 6], "velocity": [8, 0, 0]}}
MARK = {"frame": 96, "position": [-12, 16, 9]}


def flown(changes):
    """The centre, the mean velocity and the mean heading at each frame, (T, 3) each, up to the last mark."""
    sim = start(SMALL | changes)
    count = max(mark.frame for mark in sim.scene.marks)
    birds = [frame.birds for frame in frames_at(sim, np.arange(count) / 24)]
    return [
        np.array([getattr(each, name).mean(axis=0) for each in birds])
        for name in ("positions", "velocities", "headings")
    ]


def refusal(changes):
    sim = start(SMALL | changes)
    with pytest.raises(MarkError) as raised:
        sim.step()
    assert sim.frame.time == 0
    return str(raised.value)


@pytest.mark.parametrize("changes", [{}, {"predators.count": 1}, {"flock.flight": "aerodynamic"}])
def test_a_scattered_flock_makes_each_mark_without_hovering_or_snapping(changes):
    marks = [MARK, {"frame": 400, "position": [10, 10, -8]}, {"frame": 550, "position": [10, 10, -8]}]
    centers, velocities, headings = flown(changes | {"marks": marks[::-1]})
    assert all(norm(centers[mark["frame"] - 1] - mark["position"]) < 1 for mark in marks)
    assert norm(velocities[48:]).min() > 3.5
    assert norm(velocities[6:] - velocities[:-6]).max() / 0.25 < 20
    assert norm(headings[48:]).mean() > 0.85


def test_a_flat_world_ignores_the_height_of_a_mark():
    centers, _, _ = flown({"world.flat": True, "marks": [MARK | {"position": [-12, 99, 9]}]})
    assert centers[-1] == pytest.approx([-12, 13, 9], abs=0.5)


def test_an_early_flock_takes_a_longer_way_at_a_slower_pace_and_a_late_one_hurries():
    def leg(frame):
        centers, velocities, _ = flown(STREAM | {"marks": [{"frame": frame, "position": [40, 1000, 0]}]})
        return norm(np.diff(centers, axis=0)).sum(), norm(velocities).mean()

    assert leg(121) == pytest.approx((40, 8), rel=0.02)  # on time already
    assert leg(101) == pytest.approx((40, 9.6), rel=0.02)
    length, pace = leg(193)
    assert length > 50
    assert 6 < pace < 7.5


def test_in_a_crosswind_a_flock_that_is_on_time_holds_a_straight_track():
    windy = {"flock.flight": "aerodynamic", "aerodynamics.wind": [0, 0, 3]}
    centers, _, _ = flown(STREAM | windy | {"marks": [{"frame": 121, "position": [45, 1000, 0]}]})
    assert abs(centers[:, 2]).max() < 1.5


def test_a_mark_between_two_long_steps_is_judged_where_the_flock_was_at_its_time():
    mark = {"time": 5.01, "position": [40, 1000, 0], "radius": 0.4}
    frame = fly(start(SMALL | STREAM | {"dt": 0.1, "marks": [mark]}), 5.1)
    assert frame.birds.positions[:, 0].mean() == pytest.approx(40 + 0.09 * 8, abs=0.2)


@pytest.mark.parametrize("side", [-1, 1])
def test_the_flock_is_already_turning_toward_the_next_mark(side):
    marks = [{"frame": 121, "position": [40, 1000, 0]}, {"frame": 241, "position": [40, 1000, 40 * side]}]
    _, velocities, _ = flown(STREAM | {"marks": marks})
    assert side * velocities[120, 2] > 1


def test_a_flock_flies_by_its_own_rules_until_it_has_to_leave_and_again_after_its_last_mark():
    marked = start(SMALL | STREAM | {"marks": [{"time": 20, "position": [20, 1000, 0]}], "start.size": [12, 8, 12]})
    free = start(SMALL | STREAM | {"start.size": [12, 8, 12]})
    assert norm(fly(marked, 3).birds.positions - fly(free, 3).birds.positions).mean() < 0.5
    fly(marked, 17.5)
    released = copy.copy(marked)
    released.set("marks", [])
    assert bits(fly(marked, 1)) == bits(fly(released, 1))


def test_the_bits_do_not_depend_on_how_steps_are_grouped_round_a_mark():
    whole, single = (start(SMALL | {"marks": [MARK]}) for _ in range(2))
    for _ in range(110):
        single.step()
    whole.step(110)
    assert bits(whole.frame) == bits(single.frame)


@pytest.mark.parametrize(
    "marks",
    [
        [{"frame": 20, "position": [20, 8, -18]}],  # too far
        [{"frame": 20, "position": [0, 21, 0]}],  # too high
        [MARK, MARK | {"frame": 120}],  # too soon to come round again
    ],
)
def test_a_refusal_names_the_earliest_frame_which_works_for_every_seed(marks):
    *earlier, last = marks
    frame = int(re.search(r"the earliest frame that can is (\d+)$", refusal({"marks": marks}))[1])
    assert f"is {frame}" in refusal({"marks": [*earlier, last | {"frame": frame - 1}], "seed": 9})
    for seed in range(3):
        centers, _, _ = flown({"marks": [*earlier, last | {"frame": frame}], "seed": seed})
        assert norm(centers[-1] - last["position"]) < 1


def test_without_frames_a_refusal_names_a_time():
    mark = {"time": 1, "position": [20, 8, -18]}
    time = float(re.search(r"earliest time that can is (\S+) s", refusal({"shot.fps": [], "marks": [mark]}))[1])
    frame = fly(start(SMALL | {"marks": [mark | {"time": time}]}), time)
    assert norm(frame.birds.positions.mean(axis=0) - mark["position"]) < 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"events": [{"frame": 50, "set": {"perching.stop_mode": True}}]}, "perching.stop_mode is on"),
        ({"flock.flight": "newtonian"}, "particles"),
        ({"flock.rules": "vicsek"}, 'flock.rules = "vicsek"'),
        ({"world.boundary": "wrap"}, "world.boundary"),
        ({"leader.mode": "path"}, "leader.mode"),
        ({"curve": {"weight": 1, "points": [[0, 9, 0], [9, 9, 0]]}}, "curve.weight"),
        ({"flock.count": 0}, "no birds"),
        ({"start.perched": True, "poles": [{}], "flock.count": 3}, "nothing startles them"),
        ({"world.size": [20, 26, 56]}, "outside the walls"),
        ({"world.size": [25, 26, 56]}, "does not fit there"),
        ({"world.size": [40, 26, 56], "flock.flight": "aerodynamic", "aerodynamics.wind": [4, 0, 0]}, "could not turn"),
        ({"obstacles": [{"center": MARK["position"]}]}, "inside an obstacle"),
        ({"flock.flight": "aerodynamic", "aerodynamics.wind": [30, 0, 0]} | ROOMY, "no later time would do"),
    ],
)
def test_a_mark_that_cannot_work_is_refused_by_its_cause(changes, cause):
    assert cause in refusal(changes | {"marks": [MARK]})


def test_the_time_to_a_mark_counts_from_when_the_flock_is_released():
    held = {"leader.mode": "path", "events": [{"frame": 90, "set": {"leader.mode": "off"}}], "marks": [MARK]}
    assert int(refusal(held).split()[-1]) > 90 + 48


def test_a_miss_stops_the_run_before_the_mark_and_nothing_is_written(flock3d, in_empty_folder):
    sim = start(SMALL | {"marks": [MARK]})
    fly(sim, 1)
    sim.set("flock.max_acceleration", 0.01)
    with pytest.raises(MarkError, match=r"misses the mark at frame 96 by \d+"):
        fly(sim, 9)
    assert sim.frame.time == pytest.approx(3.92)

    Path("shot.toml").write_text(
        "flock.count = 30\nshot = { fps = 24, frames = 100 }\nmarks = [{ frame = 96, position = [-12, 16, 9] }]\n"
        "events = [{ time = 0.5, set = { flock.max_speed = 4 } }, { time = 3.9, set = { flock.max_speed = 13 } }]"
    )
    assert "misses the mark" in flock3d("run shot.toml -o shot.csv", status=2)
    assert [path.name for path in in_empty_folder.iterdir()] == ["shot.toml"]


def test_a_loop_whose_seam_would_miss_a_mark_is_stopped():
    loop = Loop(load_scene("boids", SMALL | {"marks": [MARK]}), Span(3.6, 4))
    with pytest.raises(MarkError, match="start the loop earlier"):
        loop.step(200)


def test_a_page_is_a_recording_and_a_frame_needs_a_rate():
    with pytest.raises(NotLiveError, match="marks"):
        live_content(load_scene("boids", SMALL | {"marks": [MARK]}))
    with pytest.raises(Flock3DError, match=r"marks\.0: frame 96 needs a frame rate"):
        load_scene("boids", {"marks": [MARK]})
