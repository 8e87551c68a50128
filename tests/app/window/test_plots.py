from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import flock3d
from flock3d.analysis.curves import Sample
from flock3d.app.editing import commands
from flock3d.app.running import measure_log
from flock3d.sim.timeline import Fork
from tests.cli.test_analyze import FIELD
from tests.helpers import bits, frames, start


def test_m_plots_the_measures_and_they_are_saved_as_they_were_measured(user, in_empty_folder):
    user.press("p")
    user.press("r")
    user.press("m")
    before = user.look()[600:, 330:]
    user.press("p", frames=62)
    user.press("p")
    assert (user.look()[600:, 330:] != before).any()
    user.click("Measures##section")
    user.click("Save CSV")
    user.click("Save PNG")
    rows, sim = pd.read_csv(next(in_empty_folder.glob("*.csv"))), start({"flock.count": 60}, "meadow")
    assert list(rows["t"][:11]) == pytest.approx(np.arange(11) / 10)
    assert list(rows["polarization"][:11]) == pytest.approx(
        [flock3d.measure(f).polarization for f in frames(sim, 1, 6)]
    )
    assert Image.open(next(in_empty_folder.glob("*.png"))).width > 1000


def test_a_click_on_a_plot_shows_it_alone_and_moves_no_camera(user):
    user.press("m")
    camera = user.scene.camera
    user.drag((1220, 680), (1200, 660))
    assert (user.scene.measures.plotted, user.scene.camera) == ("group_count", camera)
    user.drag((500, 680))
    assert user.scene.measures.plotted == "all"


def test_rewinding_keeps_the_curves_until_a_change_starts_a_new_future(user):
    user.wait(60)
    user.click("timeline", across=0.3)
    assert user.session.measure_log.samples[-1].time >= 1
    user.click("Cohesion")
    assert user.session.measure_log.samples[-1].time <= user.session.runner.frame.time < 0.5


def test_after_r_the_last_runs_curves_stay_until_another_run_replaces_them(user):
    user.wait(70)
    user.press("m")
    times, values = user.session.measure_log.curve("polarization", 0)
    user.press("r")
    user.press("r")
    assert list(user.session.measure_log.previous_run.curve("polarization", 0)[1][: len(values)]) == list(values)
    assert user.session.measure_log.samples[-1].time < 0.2 < times[-1]


def test_a_curve_never_mixes_two_linking_distances_and_is_measured_again_on_replay(user):
    curve = user.session.measure_log.curve
    user.wait(30)
    user.press("p")
    speeds = curve("mean_speed", 0)[1]
    user.session.change({"measures": {"linking_distance": 0, "shape": True}})
    user.wait(2)
    groups = curve("group_count", 0)[1]
    assert (np.isnan(groups[:-1]).all(), groups[-1]) == (True, 60)
    assert list(curve("mean_speed", 0)[1][:-1]) == list(speeds[:-1]), "it does not depend on the distance"
    user.session.runner.seek(0)
    user.wait()
    user.press("p", frames=40)
    assert (set(curve("group_count", 0)[1]), set(curve("largest_share", 0)[1])) == ({60}, {1 / 60})


def test_what_is_skipped_of_tracks_is_plotted_as_it_was(user, in_empty_folder):
    rows = "".join(f"{t},a,{t * t},0\n" for t in range(5))
    (in_empty_folder / "f.csv").write_text("t,id,x,y\n" + rows)
    user.viewer.file_actions.open("f.csv")
    user.session.runner.paused = True
    user.session.runner.seek(3)
    user.wait(32)
    times, speeds = user.session.measure_log.curve("mean_speed", 0)
    assert times == pytest.approx(np.arange(31) / 10)
    assert speeds[10:] == pytest.approx(2 * times[10:])


def test_a_long_run_keeps_its_whole_curve_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(measure_log, "MAX_SAMPLES", 10)
    log = measure_log.MeasureLog()
    for frame in frames(start({"flock.count": 3, "dt": 0.1}), 7.2):
        log.observe(frame)
    assert [sample.time for sample in log.samples] == pytest.approx(np.arange(10) * 0.8)


@pytest.fixture
def clock(monkeypatch):
    """A clock that the test advances, and by which measuring a frame takes a second."""
    clock = SimpleNamespace(now=100.0)

    def measure_slowly(frame):
        clock.now += 1
        return Sample(frame.time, ())

    monkeypatch.setattr(measure_log, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    monkeypatch.setattr(Sample, "of", measure_slowly)
    return clock


def observe_and_wait(log, frame, fork=None):
    log.observe(frame, fork)
    if log._job:
        log._job.result()


def test_a_flock_that_is_slow_to_measure_is_measured_seldom(clock):
    log = measure_log.MeasureLog(in_background=True)
    for frame in frames(start({"flock.count": 1, "dt": 0.1, "measures.plots": True}), 20):
        observe_and_wait(log, frame)
        clock.now += 0.25
    assert len(log.samples) / (clock.now - 100) == pytest.approx(0.1, abs=0.02)


def test_a_new_run_is_measured_from_its_start_however_slow_the_last_was(clock):
    log = measure_log.MeasureLog(in_background=True)
    frame = start({"flock.count": 1}).frame
    for fork in (Fork(0), Fork(0)):
        for _ in range(2):
            observe_and_wait(log, frame, fork)
        assert [sample.time for sample in log.samples] == [0]


def test_b_restarts_beside_the_rules_switched_off_and_b_again_ends_that(user):
    user.wait(10)
    user.press("p")
    user.press("b")
    frame = user.session.runner.frame
    assert (frame.time, bits(frame.second), frame.second.scene.alignment.enabled) == (0, bits(frame), False)
    picture = user.look()[60:560]
    assert np.array_equal(picture[:, 500:780], picture[:, 980:1260]), "one camera"
    user.press("b")
    assert user.session.runner.frame.second is None


def test_the_panel_makes_any_change_to_the_right_side_alone(user):
    user.click("Side by side")
    user.click("Right: my change")
    user.type_into("flock.count", "25")
    user.click("alignment.enabled")
    frame = user.session.runner.frame
    assert (len(frame.birds), len(frame.second.birds)) == (60, 25)
    assert user.scene.compare.set == {"flock.count": 25, "alignment.enabled": False}
    user.click("undo flock.count")
    user.click("the panel changes only the right")
    user.type_into("flock.count", "7")
    assert (len(user.session.runner.frame.birds), len(user.session.runner.frame.second.birds)) == (7, 7)


def test_a_bird_is_picked_on_the_right_side_too(user):
    user.press("p")
    commands.compare_with(user.session, {"start.positions": [[20, 22, 0]], "flock.count": 1})
    user.wait(30)
    ((right, up),), _ = user.viewer.scene_view.cameras[1].project([[20, 22, 0]])
    width, height = user.viewer.scene_view.size
    user.drag((1280 - width / 4 + right * height / 2, (1 - up) * height / 2))
    assert user.scene.look.selected == 0


def test_tracks_play_scrub_stop_at_their_end_and_play_again(user, in_empty_folder):
    (in_empty_folder / "f.csv").write_text(FIELD.replace(",2,", ",9,"))
    user.viewer.file_actions.open("f.csv")
    user.wait()
    user.click("Make z up")
    runner = user.session.runner
    assert np.ptp(runner.frame.birds.positions, axis=0) == pytest.approx([0, 0, 9])
    user.press("s", "b", "c")
    user.wait(130)
    assert (runner.paused, runner.frame.time, user.session.notices.current) == (True, pytest.approx(2), None)
    assert user.session.measure_log.curve("mean_speed", 0)[1] == pytest.approx(10)
    user.click("timeline")
    assert runner.frame.time == pytest.approx(1, abs=0.05)
    user.drag(user.find("timeline"), (900, 60))
    user.press("p", frames=5)
    assert 0 < runner.frame.time < 0.2
    user.viewer.file_actions.saver.save("mine")
    assert flock3d.load_scene("mine").tracks == user.scene.tracks
