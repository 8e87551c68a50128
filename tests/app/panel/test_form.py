import numpy as np
import pytest

from flock3d import Scene, load_scene
from flock3d.app.panel.layout import SECTIONS
from flock3d.app.panel.search import find_settings
from flock3d.core.lookup import all_settings
from flock3d.scene.requirements import inactive_reason


def test_the_sun_is_taken_over_where_the_hour_had_it_and_given_back(user):
    user.click("Look##section")
    user.press("p")
    before = user.look()[:, 400:]
    user.click("look.sun")
    assert user.scene.look.sun == (302.4, 6.0)
    assert np.abs(user.look()[:, 400:] - before).mean() < 0.5
    user.click("look.sun.is set")
    assert user.scene.look.sun is None


def test_the_reset_button_beside_a_changed_setting_puts_it_back_and_leaves_the_others(user):
    assert "reset cohesion.weight" not in user.places
    user.session.change({"alignment.weight": 2, "cohesion.weight": 3})
    user.wait()
    user.click("reset cohesion.weight")
    assert (user.scene.alignment.weight, user.scene.cohesion.weight) == (2, 1)


def test_every_setting_meant_for_the_panel_has_a_widget(user):
    user.session.change(
        {"poles": [{}], "obstacles": [{"shape": "pillar"}], "meshes": [{}], "curve.points": [[0, 9, 0]]}
        | {"marks": [{"time": 60}]}
    )
    labels = set(user.places)
    for tab in SECTIONS.values():
        for title in reversed(tab):
            user.click(f"{title}##section")
        labels |= set(user.places)
    hidden = tuple(
        key for key, declared in all_settings(Scene).items() if not declared.meta.in_panel or declared.kind == "named"
    )
    wanted = {key for key, each in all_settings(Scene).items() if not each.section and not key.startswith(hidden)}
    assert wanted - {label.removesuffix(".0").removeprefix("Now##") for label in labels} == set()
    assert {key for key in wanted if key.removesuffix(".0") not in find_settings(user.scene, key)} == set()


@pytest.mark.parametrize(
    ("changes", "key", "cause"),
    [
        ({"cohesion.enabled": False}, "cohesion.radius", "cohesion off"),
        ({"perception.neighbors": "nearest"}, "alignment.radius", "perception.neighbors"),
        ({"predators.count": 0}, "predators.flee_radius", "predators 0"),
        ({"trees": []}, "perching.attraction", "a tree, a pole or a mesh"),
        ({"look.stage": "plain"}, "look.clouds", "plain"),
    ],
)
def test_a_control_with_no_effect_says_why(changes, key, cause):
    assert inactive_reason(load_scene("meadow"), key) == ""
    assert cause in inactive_reason(load_scene("meadow", changes), key)
    assert [inactive_reason(load_scene("meadow", changes), switch) for switch in changes] == [""], "it can be turned on"


def test_the_flock_size_moves_in_round_numbers_a_few_pixels_apart(user):
    (left, y), (right, _), counts = user.find("flock.count", 0), user.find("flock.count", 0.74), []
    with user.dragging((left + 2, y)):
        for x in range(left, right, 6):
            user.point_at((x, y))
            counts.append(user.scene.flock.count)
    assert {10, 20, 50, 100, 200, 500, 1000} <= set(counts)
    assert min(counts[counts.index(100) - 6], 40) == 40, "36 pixels down from 100"


def test_a_typed_flock_size_keeps_the_birds_already_there(user):
    before = user.session.runner.frame.birds.ids
    user.type_into("flock.count", "120")
    assert np.array_equal(user.session.runner.frame.birds.ids[:60], before)
    assert user.scene.flock.count == 120


def test_a_typed_value_out_of_range_is_explained_and_changes_nothing(user):
    user.type_into("cohesion.weight", "99")
    assert user.scene.cohesion.weight == 1
    assert "from 0 to 10" in user.session.notifications.current.text


def test_a_click_sends_the_falcon_down_once(user):
    user.session.change({"predators": {"count": 1, "style": "falcon", "patience": 1000}})
    user.press("p")
    user.click("Predators##section")
    user.click("Now##predators.attack")
    assert user.scene.predators.attack
    user.press("n")
    assert not user.scene.predators.attack


def test_one_speed_limit_pushes_the_other_along(user):
    user.click("Flight##section")
    user.click("flock.min_speed", across=0.9)
    assert user.scene.flock.max_speed == user.scene.flock.min_speed > 20


def test_obstacles_are_added_moved_and_removed(user):
    user.click("Obstacles##section")
    user.click("Add obstacle")
    user.click("Add obstacle")
    first, second = user.scene.obstacles
    assert first.center != second.center
    x, y = user.find("obstacles.1.center", across=0.15)
    user.drag((x, y), (x + 10, y), (x + 40, y))
    user.click("Remove##obstacles0")
    (left,) = user.scene.obstacles
    assert left.center[0] > second.center[0] + 2
    assert left.center[1:] == second.center[1:]
