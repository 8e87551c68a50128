from types import SimpleNamespace

import numpy as np
import pytest

from flock3d.analysis.curves import Sample
from flock3d.app.running import measure_log
from flock3d.sim.timeline import Fork
from tests.helpers import frames, start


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


def test_rewinding_keeps_the_curves_until_a_change_starts_a_new_future(user):
    user.wait(60)
    user.click("timeline", across=0.3)
    assert user.session.measure_log.samples[-1].time >= 1
    user.click("alignment.enabled")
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
    user.viewer.file_actions.opener.accept()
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
