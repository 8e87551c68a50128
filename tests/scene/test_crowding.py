"""A box that is too small for its birds is named at once, with the cure."""

import re

import pytest

from flock3d import load_scene
from flock3d.app.editing.slow_flock import estimate_neighbor_count
from flock3d.cli.options.changes import parse_setting
from flock3d.scene.crowding import crowded_species, crowding_warning
from flock3d.scene.files.storage import bundled_scenes
from tests.helpers import start

CROWDED = {"flock.count": 30_000}


@pytest.mark.parametrize(
    ("scene", "changes"),
    [
        ("boids", CROWDED),
        ("boids", CROWDED | {"world.flat": True}),
        ("boids", CROWDED | {"world.size": [900] * 3, "start.size": [20] * 3}),
        ("boids", CROWDED | {"start.room": 0.5}),
        ("boids", {"species.terns": {"count": 30_000, "start.size": [9, 9, 9]}}),
        ("torus", CROWDED),
    ],
)
def test_the_settings_that_the_warning_gives_cure_it(scene, changes, caplog):
    start(changes, scene)
    assert caplog.text.count("The birds are crowded") == 1
    cure = dict(map(parse_setting, re.findall(r"[\w.]+=\S*[\]\d]", caplog.text)))
    caplog.clear()
    assert estimate_neighbor_count(start(changes | cure, scene).frame) < 400
    assert not caplog.text


def test_its_count_of_neighbours_is_about_right():
    sim = start(CROWDED)
    assert crowded_species(sim.scene)[1] == pytest.approx(estimate_neighbor_count(sim.frame), rel=0.5)


def test_no_bundled_scene_is_crowded_nor_a_flock_that_sees_only_its_nearest():
    assert not any(crowding_warning(load_scene(name)) for name in bundled_scenes())
    assert not crowding_warning(load_scene("boids", CROWDED | {"perception.neighbors": "nearest"}))


def test_a_slider_that_crowds_the_box_is_warned_of_once(caplog):
    sim = start()
    for count in (1000, 20_000, 21_000, 22_000):
        sim.set("flock.count", count)
    assert caplog.text.count("The birds are crowded") == 1


@pytest.mark.parametrize(
    "command",
    [
        "run boids --birds 10000 --seconds 0.02 -o a.csv",
        "sweep boids --vary flock.count=10,10000 --seeds 2 --seconds 0.02 -o a.csv",
        "render boids --birds 10000 --seconds 0 --size 64x36 -o a.png",
    ],
)
def test_every_command_says_so(flock3d, command, caplog, tmp_path, monkeypatch, gl):
    monkeypatch.chdir(tmp_path)
    printed = flock3d(command)
    assert (printed + caplog.text).count("To give them room, set world.size=[") == 1
