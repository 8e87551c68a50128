from pathlib import Path

import pytest

import flock3d
from flock3d.app.editing.files.film_export import FilmOptions
from flock3d.app.editing.files.saving import SaveOptions
from tests.helpers import bits, fly


def test_a_working_folder_that_is_gone_closes_nothing(user, in_empty_folder):
    file_actions = user.viewer.file_actions
    in_empty_folder.rmdir()
    for act in (
        lambda: file_actions.exporter.start(FilmOptions(0, 1)),
        lambda: file_actions.saver.save("a"),
        lambda: file_actions.saver.save_measures(".csv"),
        lambda: user.press("v"),
    ):
        user.session.notifications.current = None
        act()
        assert user.session.notifications.current.is_error


def test_ctrl_s_asks_once_where_to_save_and_before_replacing(user, in_empty_folder):
    Path("my-scene.toml").write_text("")
    user.click("cohesion.weight", across=0.8)
    user.drag((800, 100), (700, 80))
    user.press("mod_ctrl", "s", frames=3)
    user.press("enter", frames=3)
    assert Path("my-scene.toml").read_text() == ""
    user.click("Replace it")
    assert flock3d.load_scene("my-scene.toml", {"description": user.scene.description}) == user.scene
    user.session.change({"flock.count": 5})
    user.press("mod_ctrl", "s")
    assert flock3d.load_scene("my-scene.toml").flock.count == 5
    assert [path.name for path in in_empty_folder.iterdir()] == ["my-scene.toml"]
    assert not user.scene.perching.stop_mode


def test_ctrl_s_does_not_save_one_runs_take_over_anothers(user):
    user.click("cohesion.weight")
    user.viewer.file_actions.saver.save("take", SaveOptions(as_take=True))
    user.press("r")
    user.press("mod_ctrl", "s", frames=2)
    assert (len(flock3d.load_scene("take").events), "Save##file" in user.places) == (1, True)


def test_a_take_keeps_the_cameras_moves_unless_asked_not_to_and_flies_the_same(user):
    first, runner = user.scene.camera, user.session.runner
    user.wait(10)
    user.drag((800, 100), (700, 120), (600, 140))
    middle = (runner.frame.time + 0.02, user.scene.camera)
    user.wait(10)
    user.click("From above")
    user.press("p")
    user.viewer.file_actions.saver.save("moves", SaveOptions(as_take=True))
    user.viewer.file_actions.saver.save("still", SaveOptions(as_take=True, with_camera_moves=False))
    sim = flock3d.Simulation(flock3d.load_scene("moves"))
    assert (sim.scene.camera, fly(sim, middle[0]).scene.camera) == (first, middle[1])
    last = fly(sim, runner.frame.time - sim.frame.time)
    assert (last.scene.camera, bits(last)) == (user.scene.camera, bits(runner.frame))
    assert flock3d.load_scene("still").camera == user.scene.camera


def test_a_move_of_the_camera_in_the_past_replaces_the_later_ones(user):
    runner = user.session.runner
    for steps, yaw in ((20, 50), (20, 60)):
        runner.step(steps)
        user.session.change({"camera.yaw": yaw})
    runner.seek(0.5)
    user.session.change({"camera.pitch": 9})
    user.viewer.file_actions.saver.save("take", SaveOptions(as_take=True))
    moves = [event.set for event in flock3d.load_scene("take").events]
    assert moves == [{"camera.yaw": 50}, {"camera.yaw": 60, "camera.pitch": 9}]
    assert flock3d.load_scene("take").events[-1].time == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("changes", "is_kept"),
    [
        ({}, True),
        ({"seed": 5, "camera.yaw": 80, "look.trails": 1}, True),
        ({"predators.count": 0}, False),
        ({"look.stage": "sea"}, False),
    ],
)
def test_a_bundled_description_is_saved_only_while_it_is_true(user, changes, is_kept):
    user.viewer.file_actions.open("meadow")
    user.session.change(changes)
    user.viewer.file_actions.saver.save("mine")
    wanted = user.scene.description if is_kept else "Changed from the scene meadow."
    assert flock3d.load_scene("mine").description == wanted


def test_a_description_of_ones_own_is_typed_in_the_dialog_and_outlives_further_changes(user):
    user.press("mod_ctrl", "s", frames=3)
    user.type_into("description", "my crows")
    user.click("Save##file")
    user.session.change({"flock.count": 5})
    user.press("mod_ctrl", "s")
    saved = flock3d.load_scene("my-scene.toml")
    assert (saved.description, saved.flock.count) == ("my crows", 5)
