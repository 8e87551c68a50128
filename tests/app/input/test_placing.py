import numpy as np
import pytest

import flock3d
from flock3d.app.editing import commands
from flock3d.app.editing.files.saving import SaveOptions
from flock3d.graphics.arrows import cohesion_aim
from tests.helpers import bits, degrees_between, fly


@pytest.fixture
def user(user):
    user.press("p")
    return user


@pytest.mark.parametrize(
    ("tool", "key", "point"),
    [("Tree", "trees.1.position", [15, 0, -10]), ("Obstacle", "obstacles.0.center", [18, 20, 0])],
)
def test_a_click_places_an_object_under_the_pointer_and_delete_removes_it(user, tool, key, point):
    if tool == "Tree":
        user.click("From above")
    user.let_pass(1)
    before, spot = user.scene, user.on_screen(point)
    user.click(tool)
    user.drag(spot)
    assert user.on_screen(user.scene.get(key)) == pytest.approx(spot, abs=1.5)
    assert key in user.places, "its settings are in view"
    user.press("delete")
    assert user.scene == before


def test_a_predator_is_placed_and_the_one_that_is_selected_is_deleted(user):
    runner = user.session.runner
    user.click("Predator")
    user.drag((1000, 200))
    old, new = runner.frame.predators.positions
    assert user.on_screen(new) == pytest.approx((1000, 200), abs=1.5)
    user.drag(user.on_screen(old))
    user.press("delete")
    assert runner.frame.predators.positions == pytest.approx(new[None])


def test_while_the_panel_changes_only_the_right_so_does_placing_and_deleting(user):
    commands.compare_with(user.session, {})
    user.wait(30)
    user.click("Tree")
    user.drag((1100, 400))
    assert [len(scene.trees) for scene in (user.scene, user.session.edited_scene)] == [1, 2]
    user.press("delete")
    assert [len(scene.trees) for scene in (user.scene, user.session.edited_scene)] == [1, 1]


def test_in_an_open_world_a_new_obstacle_suits_the_picture(user):
    user.viewer.file_actions.open("torus")
    user.wait()
    user.click("Obstacle")
    user.drag((1100, 200))
    assert 1 < user.scene.obstacles[0].radius < 2


def test_an_obstacle_dragged_by_its_body_onto_the_grass_rests_on_it(user):
    user.session.change({"obstacles": [{"center": [18, 8, 0], "radius": 3}]})
    x, y = user.on_screen([18, 10, 0])
    user.drag((x, y), (x, y + 20), (x, 715))
    assert user.scene.obstacles[0].center[1] == 3


def test_a_drag_on_a_tree_orbits_until_the_tree_is_selected(user):
    user.session.change({"flock.count": 0, "predators.count": 0})
    x, y = user.on_screen([-5, 8, 9])
    user.drag((x, y), (x + 10, y), (x + 20, y))
    assert (user.scene.trees, user.scene.camera.yaw < 25) == (user.session.opened_scene.trees, True)
    user.wait(40)
    (x, y), foot, camera = user.on_screen([-5, 8, 9]), user.on_screen([-5, 0, 9]), user.scene.camera
    user.drag((x, y))
    user.drag((x, y), (x + 10, y), (x + 100, y + 5))
    assert user.on_screen(user.scene.trees[0].position) == pytest.approx(np.add(foot, (100, 5)), abs=2)
    assert (user.scene.trees[0].position[1], user.scene.camera) == (0, camera)
    user.drag((x + 100, y), (x + 100, y - 10), (x + 100, 5))
    assert np.abs(user.scene.trees[0].position).max() == pytest.approx(28), "it stays in the box"


def test_a_paused_bird_is_dragged_alone_its_arrows_follow_and_the_take_replays_it(user):
    runner = user.session.runner
    user.session.change({"look.selected": 3, "cohesion.radius": 15})
    before = runner.frame
    x, y = user.on_screen(before.birds.positions[3])
    user.drag((x, y), (x + 10, y), (x + 50, y - 30))
    after = runner.frame
    assert user.on_screen(after.birds.positions[3]) == pytest.approx((x + 50, y - 30), abs=2)
    assert np.flatnonzero((after.birds.positions != before.birds.positions).any(axis=1)).tolist() == [3]
    for frame in (before, after):
        pull = next(each.asked for each in frame.steering.contributions if each.name == "cohesion")
        aim = cohesion_aim(frame, frame.find(3), frame.steering)
        assert degrees_between(aim - frame.birds.positions[3], pull) < 0.1
    runner.step(20)
    user.viewer.file_actions.saver.save("take", SaveOptions(as_take=True))
    assert bits(fly(flock3d.Simulation(flock3d.load_scene("take")), runner.frame.time)) == bits(runner.frame)
    user.press("mod_ctrl", "z")
    assert bits(runner.frame) == bits(before)
