import numpy as np
import pytest
from imgui_bundle import ImVec2

from flock3d.graphics.canvas import Canvas
from flock3d.graphics.overlays.behavior_colors import color_of
from tests.app.conftest import SIZE
from tests.helpers import degrees_between, norm

SKY = (1270, 710)


@pytest.fixture
def user(user):
    user.wait(30)
    user.press("p")
    return user


def pixels_of(picture, name):
    return (np.abs(picture[:, 330:] - 255 * np.array(color_of(name)[:3])).max(axis=2) < 45).sum()


def click_a_bird(user):
    birds = user.session.runner.frame.birds
    index = norm(birds.positions - (12, 14, 0)).argmin()
    user.drag(user.on_screen(birds.positions[index]))
    return birds.ids[index]


@pytest.mark.usefixtures("plain_stage")
def test_a_click_selects_a_bird_even_while_paused_and_shows_its_steering(user):
    before = user.look()
    assert click_a_bird(user) == user.session.runner.frame.steering.id
    after = user.look()
    for rule in ("cohesion", "alignment", "separation"):
        assert pixels_of(after, rule) > pixels_of(before, rule) + 50
    assert "Close" in user.places
    user.drag(SKY)
    assert user.session.runner.frame.steering is None


def test_the_steering_shown_while_paused_follows_the_sliders_and_is_that_of_the_next_step(user):
    def goal_asks(frame):
        return next(claim.asked for claim in frame.steering.contributions if claim.name == "goal")

    click_a_bird(user)
    runner = user.session.runner
    before = goal_asks(runner.frame)
    user.session.change({"goal.weight": 2 * user.scene.goal.weight})
    shown = goal_asks(runner.frame)
    assert shown == pytest.approx(2 * before, abs=1e-4)
    user.press("n")
    assert np.array_equal(goal_asks(runner._head.sim.frame), shown)


def test_an_orbit_that_starts_on_a_bird_selects_nothing(user):
    x, y = user.on_screen(user.session.runner.frame.birds.positions[0])
    user.drag((x, y), (x + 30, y), (x, y))
    assert user.scene.look.selected is None


@pytest.mark.parametrize("key", ["goal.position", "obstacles.0.center"])
def test_a_gizmo_dragged_in_the_view_follows_the_pointer_and_the_camera_stays(user, key):
    user.session.change({"obstacles": [{"center": [18, 8, 0]}]})
    camera, (x, y) = user.scene.camera, user.on_screen(user.scene.get(key))
    user.drag((x, y), (x - 20, y - 10), (x - 90, y - 60))
    assert user.on_screen(user.scene.get(key)) == pytest.approx((x - 90, y - 60), abs=2)
    assert user.scene.camera == camera


def test_holding_c_scares_birds_from_the_ray_under_the_pointer(user):
    user.point_at(user.on_screen([5, 16, 3]))
    with user.holding("c"):
        user.wait()
        scare = user.scene.scare
    assert scare.active
    assert degrees_between(np.subtract([5, 16, 3], scare.position), scare.direction) < 0.2
    assert not user.scene.scare.active


def test_holding_c_borrows_a_scare_that_follows_a_node_and_gives_it_back(user):
    user.session.change({"meshes": [{"path": "car"}], "scare": {"active": True, "follow": "car#Car"}})
    user.point_at(user.on_screen([5, 16, 3]))
    with user.holding("c"):
        user.wait()
        assert not user.scene.scare.follow
    assert (user.scene.scare.follow, user.scene.scare.active) == ("car#Car", True)


def test_on_a_screen_with_two_pixels_a_point_the_picture_fills_it_and_picking_holds(user, gl):
    user.io.display_framebuffer_scale, user.canvas = ImVec2(2, 2), Canvas(gl, (2 * SIZE[0], 2 * SIZE[1]))
    assert click_a_bird(user) == user.scene.look.selected
    picture = user.look()
    assert (picture[4].sum(axis=1) < 120).sum() == 2 * user.viewer.panel.width
    assert (picture[-20:, -20:, 1] > picture[-20:, -20:, 2]).all(), "grass, and not the blue-grey of an empty window"
