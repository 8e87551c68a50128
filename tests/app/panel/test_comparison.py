import numpy as np

from flock3d import load_scene
from flock3d.app.editing import commands
from tests.analysis.calibration.helpers import circling
from tests.helpers import bits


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
    user.click("changes I choose")
    user.type_into("flock.count", "25")
    user.click("alignment.enabled")
    frame = user.session.runner.frame
    assert (len(frame.birds), len(frame.second.birds)) == (60, 25)
    assert user.scene.compare.set == {"flock.count": 25, "alignment.enabled": False}
    user.click("undo flock.count")
    user.click("change only the one on the right")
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


def test_b_plays_a_scenes_recording_beside_it(user, tmp_path):
    circling().to_csv(tmp_path / "row.csv", index=False)
    user.session.open(load_scene("boids", {"flock.count": 9, "compare.tracks.file": tmp_path / "row.csv"}), "like")
    user.wait(2)
    user.press("b")
    user.wait(5)
    frame = user.session.runner.frame
    assert (len(frame.birds), len(frame.second.birds)) == (9, 6)
    assert frame.second.time == frame.time > 0
    user.press("b")
    assert user.session.runner.frame.second is None
