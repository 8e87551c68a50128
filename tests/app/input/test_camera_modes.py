import pytest

from tests.helpers import degrees_between, norm

MODES = ["track", "chase", "predator", "eyes", "orbit"]


@pytest.mark.parametrize("mode", MODES)
def test_orbiting_and_zooming_keep_the_mode_and_flying_off_keeps_the_view(user, mode):
    user.press("p")
    user.session.change({"camera.mode": mode})
    user.let_pass(3.3)
    before = user.viewer.scene_view.cameras[0]
    user.drag((1200, 650), (1170, 650), (1140, 650))
    user.let_pass(3.3)
    assert user.scene.camera.mode == mode
    turned = user.viewer.scene_view.cameras[0]
    assert degrees_between(before.axes[2], turned.axes[2]) == pytest.approx(0 if mode == "eyes" else 16.5, abs=1)
    user.press("right_arrow")
    user.let_pass(3.3)
    assert user.scene.camera.mode == ("orbit" if mode == "orbit" else "free")
    assert 0 < norm(user.viewer.scene_view.cameras[0].eye - turned.eye) < 1


@pytest.mark.parametrize("mode", ["eyes", "chase"])
def test_the_camera_can_fly_off_from_a_bird_however_small(user, mode):
    user.press("p")
    user.session.change({"camera": {"mode": mode, "chase_distance": 1}, "flock.model.size": 0.02})
    user.let_pass(3.3)
    before = user.viewer.scene_view.cameras[0]
    user.press("right_arrow")
    user.let_pass(3.3)
    assert user.scene.camera.mode == "free"
    assert (user.viewer.scene_view.cameras[0].eye - before.eye) @ before.axes[2] == pytest.approx(0, abs=1e-3)


def test_moving_the_camera_by_hand_takes_it_off_its_keyframes_and_keeps_them(user):
    keyframes = [{"time": 1}, {"time": 2, "yaw": 270, "field_of_view": 20}, {"time": 3, "distance": 10}]
    user.session.change({"camera.keyframes": keyframes})
    user.press("left_arrow")
    assert (user.scene.camera.scripted, len(user.scene.camera.keyframes)) == (False, 3)
