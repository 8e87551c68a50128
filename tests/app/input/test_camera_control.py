import numpy as np
import pytest

from flock3d.app.panel.linked_settings import changes_for_edit
from flock3d.scene.camera.orbit import Camera
from tests.app.conftest import VIEW
from tests.helpers import degrees_between, norm

DRAG = (VIEW, (VIEW[0] + 40, VIEW[1]), (VIEW[0] + 80, VIEW[1]))


def camera(user):
    return Camera.of_scene(user.scene, 4 / 3)


def test_dragging_orbits_the_target(user):
    before = camera(user)
    user.drag(*DRAG)
    assert camera(user).yaw < before.yaw - 10
    assert camera(user).target == pytest.approx(before.target)


@pytest.mark.parametrize(("keys", "button"), [(["mod_shift"], 0), ([], 2)])
def test_panning_keeps_the_target_under_the_pointer(user, keys, button):
    before = camera(user)
    with user.holding(*keys):
        user.drag(*DRAG, button=button)
    metres = 80 / 720 * 2 * before.tan_half_fov * before.distance
    assert camera(user).target == pytest.approx(before.target - metres * before.axes[0], abs=1e-3)


@pytest.mark.parametrize(("keys", "button"), [(["mod_alt"], 0), ([], 1)])
def test_looking_around_turns_on_the_spot(user, keys, button):
    before = camera(user)
    with user.holding(*keys):
        user.drag(*DRAG, button=button)
    assert camera(user).yaw < before.yaw - 5
    assert camera(user).eye == pytest.approx(before.eye)


def test_a_fraction_of_a_scroll_and_the_keys_zoom(user):
    distances = [camera(user).distance]
    user.point_at(VIEW)
    for act in (
        lambda: user.io.add_mouse_wheel_event(0, 0.1),
        lambda: user.press("i"),
        lambda: user.press("o", frames=9),
    ):
        act()
        user.wait()
        distances.append(camera(user).distance)
    assert np.sign(np.diff(distances)).tolist() == [-1, -1, 1]


@pytest.mark.parametrize(
    ("keys", "way"),
    [
        (["up_arrow"], lambda axes: axes[2]),
        (["down_arrow"], lambda axes: -axes[2]),
        (["left_arrow"], lambda axes: -axes[0]),
        (["right_arrow"], lambda axes: axes[0]),
        (["mod_shift", "up_arrow"], lambda axes: [0, 1, 0]),
        (["mod_shift", "down_arrow"], lambda axes: [0, -1, 0]),
    ],
)
def test_the_arrows_fly_at_the_speed_set(user, keys, way):
    moves = []
    for speed in (0.5, 1):
        user.session.change({"camera.speed": speed})
        before = camera(user)
        user.press(*keys, frames=2)
        moves.append(camera(user).eye - before.eye)
    assert degrees_between(moves[0], way(before.axes)) < 0.01
    assert norm(moves[1]) == pytest.approx(2 * norm(moves[0]))


def test_f_frames_the_box_and_the_sliders_turn_the_camera(user):
    user.press("up_arrow", frames=20)
    user.press("f")
    assert camera(user).target.tolist() == [0, 13, 0]
    user.click("Camera##section")
    user.click("camera.yaw", across=0.25)
    assert camera(user).yaw == pytest.approx(-90, abs=8)


def test_while_paused_the_picture_stands_still_and_the_camera_glides_to_rest(user):
    user.press("p")
    still = user.look()[:, 330:]
    user.wait(10)
    assert np.array_equal(user.look()[:, 330:], still)
    user.press("f")
    gliding = user.look()[:, 330:]
    user.wait(70)
    rested = user.look()[:, 330:]
    assert not np.array_equal(gliding, still)
    assert not np.array_equal(gliding, rested)
    assert np.array_equal(user.look()[:, 330:], rested)


def test_the_user_takes_the_camera_from_the_operator_where_it_is_and_can_give_it_back(user):
    user.session.change({"camera": {"mode": "auto", "target": None, "distance": None}})
    user.let_pass(2.5)
    before = user.viewer.scene_view.cameras[0]
    user.point_at((800, 400))
    user.io.add_mouse_wheel_event(0, 0.1)
    user.let_pass(1)
    assert user.scene.camera.mode == "free"
    assert np.linalg.norm(user.viewer.scene_view.cameras[0].eye - before.eye) < 0.05 * before.distance
    user.session.edit(changes_for_edit(user.scene, "camera.mode", "auto"))
    assert (user.scene.camera.target, user.scene.camera.distance) == (None, None)
