import random
import time
from pathlib import Path

import pytest

import flock3d
from flock3d.app.editing import commands, history
from flock3d.app.editing.session import Session
from flock3d.app.editing.undo_policy import changes_to_look_as
from flock3d.scene.keys import with_changes
from tests.helpers import bits


def without_looking(scene):
    return with_changes(scene, changes_to_look_as(scene, flock3d.Scene()))


def undo(user):
    user.press("mod_ctrl", "z")


def redo(user):
    user.press("mod_ctrl", "mod_shift", "z")


def test_one_drag_is_one_undo_entry_and_the_flock_flies_on_through_undo_and_redo(user):
    user.drag(*(user.find("cohesion.weight", across) for across in (0.4, 0.6, 0.9)))
    dragged, time = user.scene, user.session.runner.frame.time
    undo(user)
    assert (user.scene, user.session.notifications.current.text) == (
        user.session.opened_scene,
        "Undone: cohesion weight",
    )
    redo(user)
    assert user.scene == dragged != user.session.opened_scene
    assert user.session.runner.frame.time > time


@pytest.mark.parametrize(
    "mistake",
    [
        lambda user: user.press("r"),
        lambda user: user.press("b"),
        lambda user: user.click("Restore scene"),
        lambda user: user.click("flock.count", across=0.1),
        lambda user: user.viewer.file_actions.open("boids"),
    ],
    ids=["restart", "side by side", "restore", "flock size", "another scene"],
)
def test_undo_gives_back_the_same_flock_and_its_curves(user, mistake):
    def state():
        session = user.session
        return session.name, without_looking(session.scene), bits(session.runner.frame), session.measure_log.samples

    user.click("cohesion.weight")
    user.press("p", frames=2)
    before = state()
    mistake(user)
    user.wait()
    user.session.runner.paused = True
    user.wait()
    after = state()
    undo(user)
    assert state() == before != after
    redo(user)
    assert state()[:3] == after[:3]


def test_undo_brings_back_a_dropped_future(user):
    runner = user.session.runner
    user.wait(20)
    user.click("alignment.weight")
    user.press("p")
    end = runner.frame
    user.click("timeline", across=0.2)
    user.click("cohesion.weight")
    assert runner.timeline.end < end.time
    undo(user)
    runner.seek(end.time)
    assert (bits(runner.frame), user.scene) == (bits(end), end.scene)


@pytest.mark.parametrize("control", ["cohesion.weight", "flock.count"], ids=["by the inverse", "by a snapshot"])
def test_looking_selecting_and_plotting_are_no_changes_so_undo_passes_them_by_and_keeps_them(user, control):
    opened = user.scene
    user.click(control, across=0.5)
    changed = user.scene
    assert changed.get(control) != opened.get(control)
    user.drag((800, 100), (700, 120))
    user.press("left_arrow", frames=3)
    user.press("m")
    user.viewer.pointer.selection.select(3)
    user.click("From above")
    looking = (user.scene.camera, user.scene.look, user.scene.measures)
    undo(user)
    assert user.scene.get(control) == opened.get(control)
    assert (user.scene.camera, user.scene.look, user.scene.measures) == looking
    user.press("m")
    redo(user)
    assert user.scene.get(control) == changed.get(control), "looking ends no redo"
    undo(user)
    user.press("s")
    redo(user)
    assert user.session.notifications.current.text == "There is nothing to redo."


def test_a_rejected_change_makes_no_undo_entry(user):
    user.type_into("cohesion.weight", "99")
    user.viewer.file_actions.open("gone.toml")
    assert user.session.history.undo_stack == []


def test_undoing_a_change_to_a_key_that_an_event_has_set_leaves_the_scene_as_it_was_opened(user):
    Path("cued.toml").write_text("flock.count = 5\n[[events]]\ntime = 0.1\nset = { cohesion.weight = 3 }")
    user.viewer.file_actions.open("cued.toml")
    user.wait(10)
    user.click("cohesion.weight", across=0.1)
    undo(user)
    user.press("p")
    user.press("r")
    assert user.scene == user.session.opened_scene


def test_past_its_limits_the_history_still_leads_back_to_the_start(monkeypatch):
    monkeypatch.setattr(history, "MAX_ENTRIES", 5)
    session = Session(flock3d.load_scene("boids", {"flock.count": 50}), "boids")
    monkeypatch.setattr(history, "MAX_BYTES", 3.5 * max(session.runner.timeline.memory.values()))
    lengths = []
    for act in [lambda turn: session.change({"cohesion.weight": turn}), lambda _: commands.restart(session)]:
        for turn in range(2, 10):
            act(turn)
            session.history.stop_merging()
        lengths.append(len(session.history.undo_stack))
    assert lengths[0] == 5 > lengths[1]
    while session.history.undo_stack:
        session.undo()
    assert session.scene == session.opened_scene


@pytest.mark.parametrize("seed", range(3))
def test_any_changes_are_all_undone_and_redone_while_a_worker_is_busy(seed):
    scene, rng = flock3d.load_scene("meadow", {"flock.count": 20, "trees": []}), random.Random(seed)
    session = Session(scene, "meadow", in_background=True)
    acts = [
        lambda: session.change({rng.choice(["cohesion.weight", "camera.yaw", "look.trails"]): rng.uniform(0, 4)}),
        lambda: session.change({"flock.count": rng.randint(0, 30)}),
        lambda: session.change({"species.terns": rng.choice([None, {"count": 3}, {"noise": 2, "count": 4}])}),
        lambda: commands.add_item(session, "obstacles"),
        lambda: session.runner.seek(rng.random() * session.runner.timeline.end),
        lambda: commands.restart(session),
        lambda: commands.restart_with_seed(session),
        lambda: commands.restore_scene(session),
        lambda: commands.toggle_comparison(session),
        session.undo,
        session.redo,
    ]

    def settled():
        return without_looking(session.runner._flush().scene)

    for act in rng.choices(acts, k=40):
        act()
        session.history.stop_merging()
        session.runner.tick(0.03)
        time.sleep(rng.choice([0, 0.002]))
    last, steps = settled(), len(session.history.undo_stack)
    for _ in range(steps):
        session.undo()
    assert (settled(), steps > 5) == (without_looking(scene), True)
    for _ in range(steps):
        session.redo()
    assert settled() == last
