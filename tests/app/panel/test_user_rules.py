import logging
import sys
from pathlib import Path

import numpy as np
import pytest
from imgui_bundle import imgui

import flock3d
from flock3d.app.editing import commands
from flock3d.app.editing.files import film_export
from flock3d.app.editing.files.saving import SaveOptions
from flock3d.app.editing.session import Session
from flock3d.app.ui.theme import ERROR
from flock3d.app.window.viewer import Viewer
from flock3d.behaviors.plugins import load_plugin
from flock3d.behaviors.registry import user_rule_names
from flock3d.graphics.overlays.behavior_colors import color_of

PLUGIN = """import flock3d

@flock3d.behavior(state={"age": 0.0}, priority=200)
def rise(bird, lift=2.0):
    bird.set(age=bird.age + bird.dt)
    return lift * flock3d.vec(0, 1, 0)
"""
SCENE = """dt = 0.1
flock.count = 20
look = { color_by = "age", selected = 0 }
behaviors.rise.lift = 3
species.terns = { count = 2, behaviors.rise.lift = 4 }
compare.set = { "behaviors.rise.lift" = 1 }
events = [{ time = 9, set = { "behaviors.rise.lift" = 5, "flock.count" = 30 } }]
"""


@pytest.fixture
def user(user, gl, monkeypatch):
    """With a plugin, whose rule the scene names in every place where it can."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("rules.py").write_text(PLUGIN)
    Path("mine.toml").write_text(SCENE)
    load_plugin(Path("rules.py"))
    user.session = Session(flock3d.load_scene("mine.toml"), "mine.toml")
    user.viewer = Viewer(gl, user.session)
    monkeypatch.setattr(logging.getLogger("flock3d"), "handlers", [user.session.notifications])
    user.io.delta_time = 0.1
    user.wait(1)
    return user


def asked(user):
    """Upward, of the selected bird, by each of the user's rules."""
    steering = user.session.runner.latest.steering
    return {each.name: each.asked[1] for each in steering.contributions if each.name in user_rule_names()}


@pytest.mark.usefixtures("plain_stage")
def test_a_rule_has_a_switch_a_slider_an_arrow_and_a_row(user):
    user.type_into("behaviors.rise.lift", "7")
    assert asked(user) == {"rise": 7}
    user.session.change({"camera": {"mode": "chase", "chase_distance": 12}, "look.all_arrows": True})
    user.session.runner.paused = True
    user.wait(25)
    user.find("Follow")
    in_its_color = abs(user.look() - 255 * np.array(color_of("rise")[:3])).max(axis=2) < 12
    left, bottom = map(round, user.places["Details"][:2])
    assert in_its_color[:bottom, left : left + 12].sum() > 50, "the row"
    in_its_color[:bottom, left : left + 12] = False
    assert in_its_color[:, 340:].sum() > 50, "the arrow"
    user.click("behaviors.rise.enabled")
    assert asked(user) == {}


@pytest.mark.parametrize("paused", [False, True])
def test_saving_the_plugin_changes_the_flight_that_is_under_way(user, saved, paused):
    runner = user.session.runner
    runner.paused = paused
    assert saved("rules.py", PLUGIN.replace("return lift", "return -lift")).text == "Reloaded rules.py"
    assert (asked(user), user.session.runner) == ({"rise": -3}, runner)


def test_a_plugin_that_cannot_be_loaded_leaves_the_rule_as_it_was(user, saved):
    assert "rules.py, line 4" in saved("rules.py", PLUGIN.replace("2.0):", "2.0)")).text
    assert asked(user) == {"rise": 3}


@pytest.mark.parametrize("remedy", ["saving", "unticking", "the offer"])
@pytest.mark.parametrize("mistake", ["lfit", "lift / 0"])
@pytest.mark.usefixtures("plain_stage")
def test_a_faulty_rule_pauses_the_flock_and_is_marked_until_it_is_mended_or_off(user, saved, remedy, mistake):
    runner = user.session.runner
    assert f"line 6 (`return {mistake}" in saved("rules.py", PLUGIN.replace("return lift", f"return {mistake}")).text
    stopped_at = runner.latest.time
    user.press("p", frames=3)
    assert (runner.paused, runner.latest.time, runner.step_error.rule) == (True, stopped_at, "rise")
    user.find("behaviors.rise.enabled")
    left, top, _, bottom = map(round, user.places["behaviors.rise.enabled"])
    assert (abs(user.look()[top:bottom, left:200] - 255 * np.array([*ERROR][:3])).max(axis=2) < 30).sum() > 20

    if remedy == "saving":
        saved("rules.py", PLUGIN)
    else:
        user.click("behaviors.rise.enabled" if remedy == "unticking" else "Switch the rule off")
    user.wait()
    assert (runner.paused, runner.step_error, runner.latest.time > stopped_at) == (False, None, True)
    assert asked(user) == ({"rise": 3} if remedy == "saving" else {})
    assert not (user.session.notifications.current and user.session.notifications.current.is_error)


def test_a_flock_that_was_paused_by_hand_stays_so_when_its_rule_is_mended(user, saved):
    user.session.runner.paused = True
    assert saved("rules.py", PLUGIN.replace("return lift", "return lfit")).is_error
    saved("rules.py", PLUGIN)
    assert (user.session.runner.paused, user.session.runner.step_error) == (True, None)


def test_saving_a_module_that_the_plugin_imports_reloads_both(user, saved, monkeypatch):
    monkeypatch.delitem(sys.modules, "gains", raising=False)
    Path("gains.py").write_text("GAIN = 2")
    saved("rules.py", "from gains import GAIN\n" + PLUGIN.replace("return lift", "return GAIN * lift"))
    assert asked(user) == {"rise": 6}
    saved("gains.py", "GAIN = 3")
    assert asked(user) == {"rise": 9}


@pytest.mark.parametrize(
    ("old", "new", "lost", "then"),
    [
        ("lift", "push", "rise.lift", {"rise": 2}),
        ("age", "days", "rise.age", {"rise": 3}),
        ("rise", "soar", "rise", {}),
    ],
)
@pytest.mark.usefixtures("plain_stage")
def test_a_renamed_argument_state_or_rule_restarts_the_run_without_the_old_name(user, saved, old, new, lost, then):
    user.session.change({"cohesion.weight": 2})
    assert saved("rules.py", PLUGIN.replace(old, new)).text.endswith(f"without the old {lost}")
    assert (asked(user), len(user_rule_names())) == (then, 1)
    commands.toggle_comparison(user.session)
    user.session.change({"look.selected": 1})
    user.look()
    user.viewer.file_actions.saver.save("take.toml", SaveOptions(as_take=True))
    assert not user.session.notifications.current.is_error
    take = flock3d.load_scene("take.toml")
    assert (take.cohesion.weight, take.events[-1].set["flock.count"]) == (2, 30)


def test_a_long_name_does_not_run_under_its_slider(user, saved, monkeypatch):
    ends, write = {}, imgui.text_unformatted
    monkeypatch.setattr(
        imgui, "text_unformatted", lambda text: write(text) or ends.update({text[:5]: imgui.get_item_rect_max().x})
    )
    saved("rules.py", PLUGIN.replace("2.0)", "2.0, width_of_the_column_of_air=1.0)"))
    assert ends["width"] <= user.places["behaviors.rise.width_of_the_column_of_air"][0]


def test_the_film_of_a_take_is_made_with_the_plugin(user, monkeypatch):
    commands = []
    monkeypatch.setattr(
        film_export.subprocess,
        "Popen",
        lambda command, stdout, stderr, **_: commands.append(command) or stdout.close() or stderr.close(),
    )
    user.viewer.file_actions.exporter.start(film_export.FilmOptions(0, 1))
    assert f"--plugin={Path('rules.py').absolute()}" in commands[0]
