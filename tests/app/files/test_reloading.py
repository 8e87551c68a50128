from functools import partial

import pytest

from flock3d.app.editing.files.saving import SaveOptions


@pytest.fixture
def edit(user, saved):
    """Opens a scene file, and returns a function that overwrites it as an editor would."""
    user.drop({"mine.toml": "flock.count = 20\n"})
    return partial(saved, "mine.toml")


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
    user.let_pass(1)
    edit("flock.count = 20\nseed = 9")
    assert (user.scene.seed, user.scene.camera.yaw, user.session.runner.frame.time < 0.5) == (9, 70, True)


def test_saving_a_take_over_the_open_file_does_not_reload_it(user, edit):
    user.session.change({"cohesion.weight": 3})
    user.viewer.file_actions.saver.save("mine", SaveOptions(as_take=True))
    user.wait()
    user.click("Replace it")
    user.wait(30)
    assert user.session.notifications.current.text.startswith("Saved")
