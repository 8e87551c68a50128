"""Files of the first release open whole. Nothing here depends on the flight after its start."""

import json
import re
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from flock3d import Simulation, load_scene


def without_flap(values):
    """`test_stored_flap.py` holds what becomes of the key `model.flap`."""
    return {key: value for key, value in values.items() if "model.flap" not in key}


FILES = Path(__file__).parent / "files"
DEFAULTS = without_flap(json.loads((FILES / "defaults.json").read_text()))
CHANGED_DEFAULTS = {"look.guides": None}  # it has its upgrade step in the changelog
STARTS = dict(np.load(FILES / "starts.npz"))
SCENES = sorted(path.name for path in FILES.glob("*.toml"))
FLOWN = [name for name in SCENES if name != "playback.toml"]
RETUNED = {name: f"{name}.toml" for name in ("meadow", "murmuration")}  # users' copies of them as they were released


def leaves(value, key=""):
    """Each value in a file's tables, by dotted key. A `set` is one value."""
    is_table = isinstance(value, dict) and not key.endswith(".set")
    is_tables = isinstance(value, list) and value and isinstance(value[0], dict)
    if not (is_table or is_tables):
        return {key: value}
    items = value.items() if is_table else enumerate(value)
    return {inner: leaf for name, item in items for inner, leaf in leaves(item, f"{key}.{name}".lstrip(".")).items()}


def written(name):
    return without_flap(leaves(tomllib.loads(Path(name).read_text("utf-8"))))


def as_written(value):
    is_file = isinstance(value, str) and Path(value).parent == Path.cwd()
    return Path(value).name if is_file else json.loads(json.dumps(value))


def test_the_stored_scenes_change_every_released_key():
    changed = set()
    for name in SCENES:
        for key, value in written(name).items():
            declared = re.sub(r"\.\d+\.", ".0.", key)
            if declared in DEFAULTS and value != DEFAULTS[declared]:
                changed.add(declared)
    assert DEFAULTS.keys() - changed == {"format"}, "which has only one value"


@pytest.mark.parametrize("name", SCENES)
def test_a_stored_scene_keeps_every_value_and_event(name):
    scene, stored = load_scene(name), written(name)
    assert {key: as_written(scene.get(key)) for key in stored} == stored


@pytest.mark.parametrize("name", FLOWN)
def test_a_stored_scene_saved_again_loses_nothing(name):
    Simulation(load_scene(name)).save("again.toml")
    stored, again = written(name), written("again.toml")
    assert {key: again.get(key) for key in stored} == stored


def test_a_key_left_out_keeps_its_released_default():
    Path("bare.toml").write_text("trees = [{}]\npoles = [{}]\nobstacles = [{}]\nevents = [{}]\ncamera.keyframes = [{}]")
    scene = load_scene("bare.toml")
    assert {key: as_written(scene.get(key)) for key in DEFAULTS} == DEFAULTS | CHANGED_DEFAULTS


@pytest.mark.parametrize("name", sorted({key.split()[0] for key in STARTS}))
def test_birds_and_predators_start_within_a_millimetre_of_where_they_did(name):
    frame = Simulation(load_scene(RETUNED.get(name, name))).frame
    groups = {"birds": frame.birds, "predators": frame.predators}
    if f"{name} second" in STARTS:
        groups["second"] = frame.second.birds
    for group, flyers in groups.items():
        assert len(flyers.ids) == STARTS[f"{name} {group} count"]
        sample = flyers.positions[:: 1 + len(flyers.ids) // 500]
        assert np.linalg.norm(sample - STARTS[f"{name} {group}"], axis=1).max(initial=0) < 0.001


def test_a_stored_take_makes_each_change_at_its_step():
    changes = [
        (10, "cohesion.weight", 1, 2.5),
        (15, "goal.weight", load_scene("take.toml").get("goal.weight"), 2),
        (20, "flock.count", 12, 16),
        (40, "obstacles.0.radius", 3, 2),
        (60, "trees.0.height", load_scene("take.toml").get("trees.0.height"), 11),
        (90, "flock.noise", 1, 0.25),
    ]
    sim, taken = Simulation(load_scene("take.toml", {"engine": "numba"})), 0  # its own, numpy, is far slower
    for step, key, before, after in changes:
        sim.step(step - 1 - taken)
        assert sim.frame.scene.get(key) == before != after
        sim.step()
        assert sim.frame.scene.get(key) == after
        taken = step
    assert (len(sim.frame.birds.ids), len(sim.frame.predators.ids)) == (16, 2)


@pytest.mark.parametrize("source", ["tracks.csv", "tracks.npz"])
def test_stored_tracks_measure_as_the_run_that_wrote_them_did(flock3d, source):
    flock3d(f"analyze {source} -o now.csv")
    then, now = pd.read_csv("metrics.csv"), pd.read_csv("now.csv")
    np.testing.assert_allclose(now[then.columns], then, atol=1e-4)
