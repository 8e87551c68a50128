"""Events with a duration, which ease each number or point to its new value."""

import numpy as np
import pytest

import flock3d
from flock3d.sim.timeline import Timeline
from tests.helpers import bits, fly, frames, start

SMALL_SCENE = {"flock.count": 20, "obstacles": [{"center": [-10, 12, 0]}], "trees": [{}]}


def eased_event(changes, over=2, **more):
    return {"time": 1, "over": over, "set": changes, **more}


@pytest.mark.parametrize(
    ("ease", "fractions"), [("linear", [0, 0.25, 0.5, 0.75, 1]), ("smooth", [0, 5 / 32, 0.5, 27 / 32, 1])]
)
@pytest.mark.parametrize(
    ("key", "end"),
    [
        ("cohesion.weight", 3),
        ("goal.position", [8, 2, -4]),
        ("goal.position.1", 2),
        ("obstacles.0.center", [10, 12, 4]),
        ("look.time_of_day", 20),
        ("flock.count", 84),
        ("leader.waypoints", np.ones((4, 3)).tolist()),
    ],
)
def test_a_number_or_a_point_follows_the_easing_curve(key, end, ease, fractions):
    sim = start(SMALL_SCENE | {"events": [eased_event({key: end}, ease=ease)]})
    first = np.array(sim.scene.get(key))
    values = [frame.scene.get(key) for frame in frames(sim, 4, every=30)]
    wanted = [first + fraction * (end - first) for fraction in (0, 0, *fractions, 1, 1)]
    assert np.array(values) == pytest.approx(np.array(wanted))


def test_switches_and_ids_change_at_once_and_a_list_of_tables_eases_by_item():
    changes = {"cohesion.enabled": False, "trees": [{"seed": 9, "height": 15}, {"height": 5}], "look.selected": 9}
    scene = fly(start(SMALL_SCENE | {"events": [eased_event(changes, 0.4)], "dt": 0.1}), 1.2).scene
    assert (scene.cohesion.enabled, scene.look.selected) == (False, 9)
    assert [(tree.seed, tree.height) for tree in scene.trees] == [(9, 14), (1, 5)]


def test_the_camera_and_the_sun_ease_from_where_they_were_though_they_were_not_set():
    scene = fly(
        start(SMALL_SCENE | {"events": [eased_event({"camera.target": [8, 13, 0], "look.sun": [256.5, 13]})]}), 2
    ).scene
    assert (*scene.camera.target, *scene.look.sun) == pytest.approx((4, 13, 0, 256.5, 23))


def test_a_later_change_takes_over_from_where_an_easing_has_got_to():
    later = {"time": 2, "over": 4, "ease": "linear", "set": {"cohesion.weight": 0}}
    sim = start(
        SMALL_SCENE
        | {"events": [eased_event({"cohesion.weight": 3, "alignment.weight": 3, "goal.position": [0, 0, 0]}), later]}
    )
    fly(sim, 2.5)
    sim.set("goal.position.0", 5)
    held = sim.scene.goal.position
    scene = fly(sim, 1.5).scene
    assert (scene.cohesion.weight, scene.alignment.weight, scene.goal.position) == (pytest.approx(1), 3, held)


def test_a_moving_obstacle_sweeps_the_birds_aside():
    sim = start({"obstacles": [{"center": [-20, 13, 0]}], "events": [eased_event({"obstacles.0.center": [20, 13, 0]})]})
    assert all(each.world.solids.clearance(each.birds.positions.T).min() >= 0 for each in frames(sim, 3))


def test_easings_rewind_and_replay_exactly(tmp_path):
    changes = {"obstacles.0.center": [9, 9, 9], "cohesion.weight": 3, "look.time_of_day": 20, "formation.weight": 1}
    events = [eased_event(changes), {"time": 0.8, "set": {"alignment.weight": 2}}]
    sim = Timeline(flock3d.load_scene("boids", SMALL_SCENE | {"formation.text": "O", "events": events}))
    seen = {}
    for time in (0.9, 1.5, 2.2, 3.5):
        seen[time] = (bits(fly(sim, time - sim.frame.time)), sim.scene)
    for time in (1.5, 3.5, 0.9, 2.2, 3.5):
        sim.seek(time)
        assert (bits(sim.frame), sim.scene) == seen[time]
    sim.save(tmp_path / "take.toml")
    assert bits(fly(start(scene=tmp_path / "take.toml"), 3.5)) == seen[3.5][0]
