import re
from pathlib import Path

import numpy as np
import pytest

from flock3d.app.notifications import Notification
from tests.gltf_files import square

FIELD = "t,id,x,y\n" + "".join(f"{t / 2},{id},{5 * t},{y}\n" for t in range(5) for id, y in ("a0", "b2"))
MAGENTA = square(material={"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 1]}})


def test_a_dropped_model_becomes_the_birds_and_is_turned_in_the_panel(user):
    time = user.session.runner.frame.time
    user.drop({"notes.txt": "licence", "skin.png": "", "kite.GLTF": MAGENTA})
    assert user.session.runner.frame.time > time, "the flock flies on"
    user.click("Close-up")
    user.let_pass(1.7)
    red, green, blue = user.look()[200:500, 600:1000].T
    assert ((red > green + 60) & (blue > green + 60)).sum() > 1000
    user.click("flock.model.up")
    user.drag(np.add(user.find("flock.model.up"), (0, 100)))
    assert (user.scene.flock.model.forward, user.scene.flock.model.up) == ("+y", "+z")
    user.session.notifications.current = Notification("a warning about that model")
    user.type_into("flock.model.path", '"hawk"')
    assert (user.scene.flock.model.path, user.scene.flock.model.up) == ("hawk", "+y")
    assert user.session.notifications.current is None


@pytest.mark.parametrize(
    ("name", "text", "birds"),
    [("a.toml", "flock.count = 3", 3), ("a.csv", FIELD, 2), ("a.txt", FIELD, 2), ("a.txt", "Hi you", 5)],
    ids=["scene", "tracks", "tracks as text", "text"],
)
def test_a_dropped_scene_tracks_or_text_opens(user, name, text, birds):
    user.drop({name: text})
    assert len(user.session.runner.frame.birds) == birds


@pytest.mark.parametrize("name", ["a.toml", "a.csv", "a.npz", "a.glb", "a.obj", "a.txt", "a.xlsx"])
def test_a_dropped_file_that_is_wrong_is_explained_and_the_flock_flies_on(user, name):
    before = user.scene
    user.drop({name: "\x01"})
    assert user.session.notifications.current.is_error
    assert name in user.session.notifications.current.text
    assert (user.scene, user.session.runner.paused) == (before, False)


def test_a_bad_model_or_file_is_explained_and_the_flock_flies_on(user):
    user.click("Models##section")
    user.type_into("flock.model.path", "gone.glb")
    assert "gone.glb" in user.session.notifications.current.text
    assert user.scene.flock.model.path == "starling"
    user.viewer.file_actions.open("gone.toml")
    assert "gone.toml" in user.session.notifications.current.text
    assert user.session.name == "meadow"


@pytest.mark.parametrize("path", ["~nobody-here/x", "x" * 5000], ids=["unknown home", "too long"])
def test_a_path_that_leads_nowhere_is_explained(user, path):
    for act in (
        user.viewer.file_actions.saver.save,
        user.viewer.file_actions.open,
        lambda path: user.session.change({"text.file": path}),
    ):
        user.session.notifications.current = None
        act(path)
        assert user.session.notifications.current.is_error


def test_a_scene_opens_by_the_name_that_it_was_saved_under(user):
    user.viewer.file_actions.saver.save("mine")
    user.viewer.file_actions.open("mine")
    assert (user.session.name, user.session.notifications.current) == ("mine", None)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("crow.FBX", "a 3D model.*Export it as .glb"),
        ("starlings.mp4", "a film.*track them"),
        ("essay.docx", "a document.*plain text"),
        ("all.zip", "an archive.*Unpack"),
        ("a.xyz", "not a kind of file.*opens scenes"),
    ],
)
def test_a_file_of_another_kind_is_told_what_it_is_and_what_to_do(user, flock3d, name, words):
    user.drop({name: "\x01 ="})
    dropped = user.session.notifications.current.text
    user.viewer.file_actions.open(name)
    assert re.match(f"{name} is {words}", dropped)
    assert dropped == user.session.notifications.current.text
    assert dropped in flock3d(f"run {name} -o a.csv", status=2)


def test_a_scene_may_have_any_suffix(user):
    Path("mine.scene").write_text("flock.count = 3")
    user.viewer.file_actions.open("mine.scene")
    assert user.scene.flock.count == 3
