"""Files of the second release open whole: species, rules' state, eased events and the version of the arithmetic."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from flock3d import Simulation, load_scene, load_tracks
from flock3d.behaviors.plugins import load_plugin
from flock3d.io.tracks.player import Replay
from flock3d.scene.files.arithmetic import ARITHMETIC
from tests.released.test_stored_files import CHANGED_DEFAULTS, as_written, without_flap, written

FILES = Path(__file__).parent / "c0f127e"


@pytest.fixture(autouse=True)
def among_the_released_files(in_empty_folder):
    shutil.copytree(FILES, in_empty_folder, dirs_exist_ok=True)


@pytest.fixture
def with_the_rule():
    load_plugin(Path("rules.py"))


@pytest.mark.usefixtures("with_the_rule")
@pytest.mark.parametrize("name", ["take.toml", "tracks.csv.toml", "sweep.csv.toml"])
def test_a_stored_scene_saved_again_loses_nothing(name):
    Simulation(load_scene(name)).save("again.toml")
    stored, again = written(name), written("again.toml")
    del stored["arithmetic"]
    if name == "take.toml":
        still = {"flock.model.motion": [], "species.gulls.model.motion": []}
        stored["compare.set"] = still | {"behaviors.dive.enabled": False}
        stored["events.4.set"] = {"predators.model.path": "kite.obj", "predators.model.motion": "flap"}
    assert {key: again.get(key) for key in stored} == stored


def test_a_key_left_out_keeps_its_released_default():
    lists = ("trees", "poles", "obstacles", "meshes", "events", "camera.keyframes")
    Path("bare.toml").write_text("\n".join(f"{name} = [{{}}]" for name in lists))
    scene, defaults = load_scene("bare.toml"), without_flap(json.loads(Path("defaults.json").read_text()))
    values = {key: as_written(scene.get(key)) for key in defaults}
    values["camera.starts_at"] = scene.camera_starts_at  # unset, it is shot.start
    assert values == defaults | CHANGED_DEFAULTS


@pytest.mark.usefixtures("with_the_rule")
def test_every_species_starts_within_a_millimetre_of_where_it_did():
    then = np.load("take.npz")
    for name, birds in Simulation(load_scene("take.toml")).frame.species.items():
        np.testing.assert_allclose(birds.positions, then[f"start {name}"], atol=0.001)


@pytest.mark.usefixtures("with_the_rule")
def test_a_stored_take_sets_state_adds_birds_and_eases_at_their_steps():
    sim = Simulation(load_scene("take.toml"))
    sim.step(5)
    assert not sim.frame.birds.channels["alarm"].any()
    sim.step()
    assert sim.frame.birds.channels["alarm"].tolist() == [1, 1] + [0] * 8
    sim.step(12)
    assert sim.frame.species["gulls"].channels["drift"].tolist() == [[0, 1, 0]] * 6
    sim.step(12)
    assert sim.scene.get("cohesion.weight") == pytest.approx(2)
    sim.step(45)
    assert (sim.scene.get("goal.position"), sim.scene.get("look.clouds")) == ((4, 10, 0), 0.1)


@pytest.mark.usefixtures("with_the_rule")
def test_a_stored_take_flies_the_same_bits_or_says_that_it_will_not(caplog):
    sim, then = Simulation(load_scene("take.toml")), np.load("take.npz")
    sim.step(90)
    assert caplog.text.count("will differ in detail") == (ARITHMETIC != 3)
    for name, birds in sim.frame.species.items():
        np.testing.assert_allclose(birds.positions, then[f"end {name}"], rtol=0, atol=0.05 * (ARITHMETIC != 3))


@pytest.mark.parametrize("source", ["tracks.csv", "tracks.npz"])
def test_stored_tracks_open_whole_without_their_plugin(source):
    stored, opened = pd.read_csv("tracks.csv"), load_tracks(source).to_pandas()
    both = stored.merge(opened, on=["t", "id", "kind", "state"], suffixes=("", " now"))
    assert len(both) == len(stored) == len(opened)
    for column in ("x", "y", "z", "vx", "vy", "vz"):
        np.testing.assert_allclose(both[f"{column} now"], both[column], atol=1e-5)


def test_a_stored_playback_scene_reads_its_tracks_with_its_options():
    speeds = np.linalg.norm(Replay(load_scene("playback.toml")).frame.birds.velocities, axis=1)
    assert speeds.tolist() == pytest.approx([0.25, 0.25])


def test_a_stored_sweep_names_the_scene_that_gives_its_rows(flock3d):
    flock3d(
        "sweep sweep.csv.toml --plugin rules.py --seconds 0.5 --seeds 2 --vary behaviors.dive.strength=0,4 -o new.csv"
    )
    then, now = pd.read_csv("sweep.csv"), pd.read_csv("new.csv")
    np.testing.assert_allclose(now[then.columns[:-1]], then[then.columns[:-1]], atol=1e-3)


@pytest.mark.parametrize("source", ["tracks.csv", "tracks.npz"])
def test_stored_tracks_of_a_shrinking_world_measure_as_their_run_did(source):
    then, now = pd.read_csv("metrics.csv"), load_tracks(source).measures()
    np.testing.assert_allclose(now, then[now.columns], atol=1e-4)
