from functools import partial
from pathlib import Path

import numpy as np
import pytest

from flock3d.app.editing.files.film_export import FilmOptions
from flock3d.app.editing.files.saving import SaveOptions
from flock3d.app.notices import Notification
from tests.cli.test_analyze import FIELD
from tests.gltf_files import square

MAGENTA = square(material={"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 1]}})


def drop(user, files):
    for name, text in files.items():
        Path(name).write_text(text)
    user.viewer.file_actions.open_dropped([str(Path(name).absolute()) for name in files])
    user.wait()


@pytest.fixture
def edit(user, saved):
    """Opens a scene file, and returns a function that overwrites it as an editor would."""
    drop(user, {"mine.toml": "flock.count = 20\n"})
    return partial(saved, "mine.toml")


def test_a_dropped_model_becomes_the_birds_and_is_turned_in_the_panel(user):
    time = user.session.runner.frame.time
    drop(user, {"notes.txt": "licence", "skin.png": "", "kite.GLTF": MAGENTA})
    assert user.session.runner.frame.time > time, "the flock flies on"
    user.click("Close-up")
    user.wait(100)
    red, green, blue = user.look()[200:500, 600:1000].T
    assert ((red > green + 60) & (blue > green + 60)).sum() > 1000
    user.click("flock.model.up")
    user.drag(np.add(user.find("flock.model.up"), (0, 100)))
    assert (user.scene.flock.model.forward, user.scene.flock.model.up) == ("+y", "+z")
    user.session.notices.current = Notification("a warning about that model")
    user.type_into("flock.model.path", '"hawk"')
    assert (user.scene.flock.model.path, user.scene.flock.model.up) == ("hawk", "+y")
    assert user.session.notices.current is None


@pytest.mark.parametrize(
    ("name", "text", "birds"),
    [("a.toml", "flock.count = 3", 3), ("a.csv", FIELD, 2), ("a.txt", FIELD, 2), ("a.txt", "Hi you", 5)],
    ids=["scene", "tracks", "tracks as text", "text"],
)
def test_a_dropped_scene_tracks_or_text_opens(user, name, text, birds):
    drop(user, {name: text})
    assert len(user.session.runner.frame.birds) == birds


@pytest.mark.parametrize("name", ["a.toml", "a.csv", "a.npz", "a.glb", "a.obj", "a.txt", "a.xlsx"])
def test_a_dropped_file_that_is_wrong_is_explained_and_the_flock_flies_on(user, name):
    before = user.scene
    drop(user, {name: "\x01"})
    assert user.session.notices.current.is_error
    assert name in user.session.notices.current.text
    assert (user.scene, user.session.runner.paused) == (before, False)


def test_a_saved_scene_reloads_into_the_flying_flock_and_leaves_the_rest_alone(user, edit):
    user.session.change({"camera.yaw": 70, "cohesion.weight": 3})
    assert edit("flock.count = 30\n[[obstacles]]\n").text == "Reloaded mine.toml"
    frame = user.session.runner.frame
    assert (len(frame.birds), len(frame.world.obstacles), frame.scene.camera.yaw) == (30, 1, 70)
    assert (frame.scene.cohesion.weight, frame.time > 0.5) == (3, True)
    edit("")
    assert (user.scene.flock.count, user.scene.obstacles) == (400, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[flock", "TOML"),
        ("format = 2", "newer"),
        ("text.file = 'x.txt'", "x.txt"),
        ("flock.model.path = 'x.ply'", "x.ply"),
    ],
)
def test_a_scene_saved_wrong_is_explained_and_the_flock_flies_on_until_it_is_mended(user, edit, text, cause):
    notification = edit(f"flock.count = 30\n{text}")
    assert (notification.is_error, cause in notification.text) == (True, True)
    assert (len(user.session.runner.frame.birds), user.session.runner.frame.time > 0.5) == (20, True)
    assert not edit("flock.count = 30").is_error
    assert user.scene.flock.count == 30


def test_a_new_seed_in_the_file_restarts_under_the_same_camera(user, edit):
    user.session.change({"camera.yaw": 70})
    user.wait(60)
    edit("flock.count = 20\nseed = 9")
    assert (user.scene.seed, user.scene.camera.yaw, user.session.runner.frame.time < 0.5) == (9, 70, True)


def test_saving_a_take_over_the_open_file_does_not_reload_it(user, edit):
    user.session.change({"cohesion.weight": 3})
    user.viewer.file_actions.saver.save("mine", SaveOptions(as_take=True))
    user.wait()
    user.click("Replace it")
    user.wait(30)
    assert user.session.notices.current.text.startswith("Saved")


def test_a_working_folder_that_is_gone_closes_nothing(user, in_empty_folder):
    file_actions = user.viewer.file_actions
    in_empty_folder.rmdir()
    for act in (
        lambda: file_actions.exporter.start(FilmOptions(0, 1)),
        lambda: file_actions.saver.save("a"),
        lambda: file_actions.saver.save_measures(".csv"),
        lambda: user.press("v"),
    ):
        user.session.notices.current = None
        act()
        assert user.session.notices.current.is_error


def test_a_toast_moves_no_control(user):
    before = dict(user.places)
    user.viewer.file_actions.open("gone.toml")
    user.wait()
    assert user.places.pop("Dismiss")
    assert user.places == before
