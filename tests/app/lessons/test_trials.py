import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from imgui_bundle import ImVec2, imgui

import flock3d
from flock3d.app.lessons.results import run_trial, table_of
from tests.helpers import frames, start

LESSON = """
description = "<b>Bees</b> & birds"
flock.count = 30
[[lesson]]
text = "Look </ol><script>"
[[lesson]]
text = "Predict."
set = { compare.enabled = true, measures.plots = true }
restart = true
measures = ["order", "nearest_distance"]
trial = [0.5, 1]
"""


@pytest.fixture
def user(user):
    Path("mine.toml").write_text(LESSON)
    user.viewer.file_actions.open("mine.toml")
    user.wait(1)
    user.press("page_down")
    user.io.delta_time = 0.07
    return user


def run_a_trial(user):
    user.click("trial")
    user.wait(18)


def test_a_step_to_predict_waits_and_its_trial_stops_by_itself_and_records_exact_means(user):
    runner = user.session.runner
    user.wait(5)
    assert (runner.paused, runner.frame.time) == (True, 0)
    run_a_trial(user)
    assert (runner.paused, runner.frame.time) == (True, pytest.approx(1))

    measured = [flock3d.measure(frame) for frame in frames(start({"flock.count": 30}), 1, every=15)][2:]
    flock, control = user.viewer.trials.results
    assert flock.means == pytest.approx(
        {
            "order": np.mean([max(each.polarization, each.angular_momentum) for each in measured]),
            "nearest_distance": np.mean([each.nearest_distance for each in measured]),
        }
    )
    assert flock.conditions == ("cohesion, alignment, separation", "", "1", "0.5 to 1")
    assert control.conditions[0] == "none"
    assert user.viewer.trials.means == [flock.means, control.means]
    assert f"Left: order {flock.means['order']:.2f}" in user.session.notifications.current.text


def test_each_new_condition_adds_a_row_that_names_it_and_a_repeat_adds_none(user):
    for changes in ({}, {}, {"cohesion.enabled": False, "alignment.weight": 3, "camera.yaw": 3}, {"seed": 4}):
        user.session.change(changes)
        run_a_trial(user)
    assert [result.conditions[:3] for result in user.viewer.trials.results] == [
        ("cohesion, alignment, separation", "", "1"),
        ("none", "", "1"),
        ("alignment, separation", "alignment weight 3", "1"),
        ("alignment, separation", "alignment weight 3", "4"),
        ("none", "", "4"),
    ]


def test_a_change_during_a_trial_spoils_it_but_looking_round_does_not(user):
    for changes, rows in (({"cohesion.weight": 2}, 0), ({"camera.yaw": 40, "look.trails": 1}, 2)):
        user.click("trial")
        user.session.change(changes)
        user.wait(18)
        assert len(user.viewer.trials.results) == rows
        assert ("not a fair test" in user.session.notifications.current.text) == (not rows)


def test_a_trial_that_ends_while_the_last_is_being_measured_loses_neither(user, monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(user.session.loader, "in_background", True)
    monkeypatch.setattr(
        "flock3d.app.lessons.trials.run_trial", lambda *given: may_finish.wait(60) and run_trial(*given)
    )
    for seed in (1, 2):
        user.session.change({"seed": seed})
        run_a_trial(user)
    may_finish.set()
    while user.viewer.trials.activity:
        user.wait(1)
    assert len(user.viewer.trials.results) == 4


def test_skipping_gives_the_same_row_and_the_whole_curve(user):
    run_a_trial(user)
    before = list(user.viewer.trials.results)
    user.io.delta_time = 0.001
    for _ in range(2):
        user.click("trial")
    assert user.session.runner.frame.time == pytest.approx(1)
    assert user.viewer.trials.results == before
    assert np.diff(user.session.measure_log.curve("order", 0)[0]).max() == pytest.approx(0.25)


def test_the_table_is_saved_and_the_worksheet_has_it_and_keeps_text_as_text(user):
    run_a_trial(user)
    for button in ("Save the table", "Worksheet"):
        user.click("Results")
        user.click(button)
    titles, *rows = table_of(user.viewer.trials.results)
    saved = pd.read_csv(next(Path().glob("*.csv")), dtype=str, keep_default_na=False)
    assert [list(saved), *saved.to_numpy().tolist()] == [titles, *rows]
    page = Path("worksheet.html").read_text("utf-8")
    assert all(f"<td>{cell}</td>" in page for cell in rows[0])
    assert "&lt;/ol&gt;&lt;script&gt;" in page
    assert "<script>" not in page
    assert "<b>Bees" not in page


def test_results_outlive_undo_and_are_offered_for_saving_at_the_finish(user):
    run_a_trial(user)
    user.press("mod_ctrl", "z")
    user.press("page_down")
    user.click("Next")
    user.click("Save them")
    assert len(pd.read_csv(next(Path().glob("*.csv")))) == 2


def test_what_is_unsaved_when_the_window_closes_is_saved_even_from_another_scene(user):
    run_a_trial(user)
    user.viewer.file_actions.open("boids")
    (path,) = user.viewer.trials.save_unsaved()
    assert (len(pd.read_csv(path)), user.viewer.trials.save_unsaved()) == (2, [])


@pytest.mark.parametrize("text_size", [1, 1.75, 2.5])
def test_the_plots_and_the_text_of_the_bundled_lesson_are_in_sight_on_a_small_screen(user, text_size):
    user.io.display_size = ImVec2(1152, 648)
    user.viewer.preferences.text_size = text_size
    user.viewer.file_actions.open("lesson")
    user.session.enter_lesson_step(6)
    user.wait()
    windows = [each for each in imgui.get_current_context().windows if each.active]
    plots, text = (next(each for each in windows if each.name.startswith(name)) for name in ("plots", "lesson/text"))
    assert (plots.scrollbar_y, text.scroll_max.y) == (False, 0)
    assert plots.size.y > 90
    assert user.places["Results"][2] < user.places["separation.enabled"][2] < 1152
