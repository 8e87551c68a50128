"""Odd uses of the API work, are refused with a reason, or get a warning."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from flock3d import Flock3DError, load_scene
from tests.helpers import fly, norm, perched, start

FEW = {"flock.count": 12, "dt": 0.05}
STAYING = FEW | {"perching.stop_mode": True, "perching.takeoff_rate": 0, "predators.count": 0}
PILLAR = {"obstacles": [{"shape": "pillar", "center": [0, 0, 0], "radius": 15}]}


@pytest.mark.parametrize(
    "call",
    [
        lambda sim: sim.scene.get(5),
        lambda sim: sim.scene.get("trees." + "9" * 5000),
        lambda sim: sim.save(None),
        lambda sim: sim.save("a\0b"),
        lambda sim: sim.save("\ud800"),
        lambda sim: sim.set("nonsense", {}),
        lambda sim: sim.set({"flock": {"nonsense": {}}}),
        lambda sim: sim.set("flock.count", {}),
        lambda sim: load_scene("boids", {"nonsense": {}}),
        lambda sim: start(positions=[[10**400, 0, 0]]),
    ],
)
@pytest.mark.usefixtures("in_empty_folder")
def test_a_bad_argument_raises_the_one_error(call):
    with pytest.raises(Flock3DError):
        call(start(FEW))


def test_an_empty_table_of_a_known_name_changes_nothing():
    assert load_scene("meadow", {"flock": {}, "trees.0": {}}) == load_scene("meadow")


def test_a_path_or_any_sequence_will_do_as_a_value_and_is_saved(tmp_path):
    poem = tmp_path / "poem.txt"
    poem.write_text("Hello")
    sim = start(FEW | {"flock.model.path": Path("pigeon")})
    sim.set({"text.file": poem, "goal.position": range(3)})
    sim.save(tmp_path / "take.toml")
    replay = start(scene=tmp_path / "take.toml")
    assert (len(replay.frame.birds), replay.scene.goal.position) == (5, (0, 1, 2))


def test_an_event_does_not_copy_the_rest_of_the_script():
    """Or the cost of a take would grow with the square of its length. One copy is 8 bytes an event."""

    def bytes_to_fire_one_of(count):
        past, future = ([{"time": time, "set": {"goal.weight": 1}}] * count for time in (0, 9))
        sim = start(FEW | {"flock.count": 0, "events": [*past, {"time": 0.1, "set": {"goal.weight": 2}}, *future]})
        sim.step()
        tracemalloc.start()
        sim.step()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert sim.scene.goal.weight == 2
        return peak

    assert bytes_to_fire_one_of(1000) < bytes_to_fire_one_of(10) + 4000


@pytest.mark.parametrize(
    ("changes", "positions", "words"),
    [
        ({}, [[500, 500, 500], [600, 500, 500]], "2 of the 2 starting positions"),
        ({}, [[0, -3, 0], [0, 3, 0]], "1 of the 2 starting positions"),
        (PILLAR, [[1, 3, 0]], "1 of the 1 starting positions"),
        ({"start.center": [0, 500, 0]}, None, "start.center"),
    ],
)
def test_birds_that_cannot_start_where_they_were_put_get_a_warning(caplog, changes, positions, words):
    start(changes, positions=positions)
    (warning,) = caplog.messages
    assert words in warning


@pytest.mark.parametrize("boundary", ["open", "wrap"])
def test_without_walls_birds_may_start_anywhere(caplog, boundary):
    start({"world.boundary": boundary}, positions=[[500, 500, 500]])
    assert caplog.messages == []


@pytest.mark.parametrize("cover", [PILLAR, {"world.size": [50, 3, 50]}])
def test_stop_mode_says_once_that_covered_perches_cannot_be_reached(caplog, cover):
    start(STAYING, "pole")
    sim = start(FEW | cover | {"perching.stop_mode": False}, "pole")
    assert not [message for message in caplog.messages if "perches" in message]
    sim.set("perching.stop_mode", True)
    sim.set("goal.weight", 2)
    sim.step()
    assert caplog.text.count("26 of the perches cannot be reached") == 1
    start(STAYING | cover, "pole")
    assert caplog.text.count("26 of the perches cannot be reached") == 2


@pytest.mark.parametrize(("scene", "other"), [("pole", "poles.0.end.1"), ("meadow", "trees.0.height")])
def test_perched_birds_stay_when_they_or_their_perch_change_by_a_millimetre(scene, other):
    sim = start(STAYING, scene)
    before = fly(sim, 10)
    sitting = perched(before)
    assert sitting.sum() >= 6
    for key in ("flock.model.size", other):
        sim.set(key, sim.scene.get(key) + 0.001)
    after = fly(sim, 0.5)
    assert perched(after)[sitting].all()
    assert 0 < np.median(norm(after.birds.positions - before.birds.positions)[sitting]) < 0.005


def test_birds_that_outgrow_their_pole_never_share_a_perch():
    sim = start(STAYING | {"poles": [{"start": [-3, 6, 0], "end": [3, 6, 0]}]}, "pole")
    assert perched(fly(sim, 10)).sum() == 5
    sim.set("flock.model.size", 1.6)
    seats = sim.frame.birds.positions[perched(sim.frame)]
    assert 0 < len(seats) == len(np.unique(seats, axis=0)) < 5
