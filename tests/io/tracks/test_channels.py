"""The state of users' rules, and parents, from a run to its tracks and back."""

from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from flock3d import Flock3DError, behavior, integrator, load_scene, load_tracks, vec
from flock3d.behaviors import registry
from flock3d.behaviors.state_names import name_fault
from flock3d.graphics.color_scales import display_colors
from flock3d.graphics.overlays.trails import Trails
from flock3d.io.exports.base import ExportRequest
from flock3d.io.exports.formats import FORMATS_BY_SUFFIX
from flock3d.io.tracks import from_simulation
from flock3d.io.tracks.loading import load_arrays
from flock3d.io.tracks.opening import open_scene
from flock3d.io.tracks.parsing.roles import ALIASES
from flock3d.io.tracks.player import Replay
from flock3d.scene.files.storage import save_scene
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.recording.columns import COLUMNS
from flock3d.sim.state import evolve
from tests.helpers import frames, norm, start

pytestmark = pytest.mark.usefixtures("in_empty_folder")
BOTH_FILES = pytest.mark.parametrize("name", ["t.csv", "t.npz"])
SMALL = {"engine": "numpy", "dt": 0.1, "flock.count": 3, "predators.count": 1}


@contextmanager
def plugin():
    """Rules that are defined inside are unknown afterwards."""
    before = registry.registered()
    try:
        yield
    finally:
        registry.restore(before)


def write_tracks(name, sim, seconds):
    with FORMATS_BY_SUFFIX[Path(name).suffix].open(ExportRequest(Path(name), sim.scene, 10, 1)) as write:
        seen = list(frames(sim, seconds))
        for frame in seen:
            write(frame)
    return seen


def remembering(changes=None):
    @behavior(state={"alarm": 0.0, "spin": (0, 0, 0), "last": -np.inf})
    def memory(bird):
        spin = bird.spin + vec(0.1, bird.id, 1e30)
        bird.set(alarm=bird.random(), spin=spin, last=np.where(bird.id == 1, np.inf, bird.last))

    return start(SMALL | {"behaviors.memory": {}} | (changes or {}))


def breeding(changes=None):
    @behavior(state={"age": 0.0})
    def life(bird, fertility=0.4):
        bird.set(age=bird.age + 1)
        bird.spawn(bird.random() < fertility, age=0)
        bird.remove(bird.age >= 2)

    return start(SMALL | {"flock.count": 6, "behaviors.life": {}} | (changes or {}))


def assert_plays_like(replay, seen):
    for frame in seen:
        played = replay.frame_at(frame.time - seen[0].time)
        for name, birds in frame.species.items():
            assert played.species[name].ids.tolist() == birds.ids.tolist()
            if len(birds):
                np.testing.assert_equal(dict(played.species[name].channels), dict(birds.channels))


@BOTH_FILES
def test_state_is_a_column_and_plays_with_no_plugin(name):
    with plugin():
        seen = write_tracks(name, remembering(), 0.3)
        recorded = remembering().record(0.3, 10).to_pandas()
    stored = pd.read_csv(name) if name == "t.csv" else pd.DataFrame(dict(np.load(name))).drop(columns="scene")
    titles = ["alarm", "spin_x", "spin_y", "spin_z", "last"]
    assert list(stored) == list(recorded) == [*COLUMNS, *titles]
    assert stored["spin_y"].tolist()[-4:] == pytest.approx([0, 3, 6, np.nan], nan_ok=True)
    assert stored["last"].tolist()[-4:-1] == [-np.inf, np.inf, -np.inf]
    pd.testing.assert_frame_equal(stored[titles].astype(np.float32), recorded[titles], check_exact=True)
    for source in (name, recorded):
        pd.testing.assert_frame_equal(load_tracks(source).to_pandas()[titles], recorded[titles], check_exact=True)
    replay = Replay(open_scene(name))
    assert_plays_like(replay, seen)
    np.testing.assert_equal(replay.frame_at(0.19).birds.channels, dict(seen[1].birds.channels))


@BOTH_FILES
def test_a_rule_that_an_event_names_has_columns_from_the_start(name):
    with plugin():
        remembering()
        events = [{"time": 0.2, "set": {"behaviors.memory.enabled": True}}]
        seen = write_tracks(name, start(SMALL | {"events": events}), 0.4)
        recorded = start(SMALL | {"events": events}).record(0.4, 10).to_pandas()
    has_state = ["alarm" in frame.birds.channels for frame in seen]
    assert has_state[0] < has_state[-1]
    assert recorded.groupby("t").alarm.count().tolist() == [3 * each for each in has_state]
    assert load_tracks(name).to_pandas().alarm.equals(recorded.alarm)
    assert_plays_like(Replay(open_scene(name)), seen)


@BOTH_FILES
def test_an_integrator_s_state_and_large_integers_are_kept(name):
    @integrator(state={"serial": np.int32(2**30)})
    def counted(bird, force):
        bird.set(serial=bird.serial + 1)
        return bird.velocity

    write_tracks(name, start(SMALL | {"flock.count": 1, "predators.count": 0, "flock.flight": "counted"}), 0.2)
    assert load_tracks(name).to_pandas().serial.tolist() == [2**30, 2**30 + 1, 2**30 + 2]


def test_playback_keeps_the_scene_s_colouring_and_takes_another_with_no_plugin():
    with plugin():
        seen = write_tracks("t.csv", remembering({"look.color_by": "alarm"}), 0.3)
    replay = Replay(open_scene("t.csv"))
    np.testing.assert_array_equal(display_colors(replay.frame_at(0.2))["flock"], display_colors(seen[2])["flock"])
    assert replay.colorings[-3:] == ("alarm", "spin", "last")
    replay.set({"look.color_by": "last"})
    assert np.isfinite(display_colors(replay.frame_at(0.2))["flock"]).all()
    save_scene(replay.take(False), "mine.toml")
    assert Replay(load_scene("mine.toml")).scene.look.color_by == "last"
    with pytest.raises(Flock3DError, match=r"'alram' is not in these tracks: use plumage, .* alarm, spin, last"):
        replay.set({"look.color_by": "alram"})
    with pytest.raises(Flock3DError, match=r"look.color_by = 'alarm' is not allowed"):
        load_scene("boids", {"look.color_by": "alarm"})


RESAVED = {
    "semicolons": lambda table: table.to_csv("r.csv", sep=";", decimal=",", index=False, encoding="utf-8-sig"),
    "an index": lambda table: table.to_csv("r.csv", na_rep="NA"),
    "reversed": lambda table: table.iloc[::-1, ::-1].to_csv("r.csv", index=False),
    "capitals": lambda table: table.rename(columns=str.upper).to_csv("r.csv", index=False),
    "words": lambda table: table.rename(columns={"spin_x": "Spin X", "alarm": "alarm "}).to_csv("r.csv"),
    "minus signs": lambda table: table.astype(str).replace("^-", "\u2212", regex=True).to_csv("r.csv"),
    "notes": lambda table: table.assign(note="seen").to_csv("r.csv", index=False, quoting=1),
}


@pytest.mark.parametrize("resave", RESAVED)
def test_state_survives_being_saved_again_without_the_sidecar(resave):
    write_tracks("t.csv", remembering(), 0.2)
    RESAVED[resave](pd.read_csv("t.csv"))
    original = load_tracks("t.csv").to_pandas()
    pd.testing.assert_frame_equal(load_tracks("r.csv").to_pandas(), original, check_like=True)


def test_state_outlives_the_columns_of_the_wings():
    table = remembering().record(0.1, 10).to_pandas().drop(columns=["wing_phase", "effort", "settling"])
    assert load_tracks(table).to_pandas().alarm.equals(table.alarm)


@pytest.mark.parametrize(
    ("title", "cell", "reason"), [("age", "#NAME?", "not a number"), ("parent", "1.5", "not an id")]
)
def test_a_damaged_cell_is_reported_with_its_line(title, cell, reason):
    write_tracks("t.csv", breeding(), 0.2)
    table = pd.read_csv("t.csv", dtype=str)
    table.loc[2, title] = cell
    table.to_csv("t.csv", index=False)
    with pytest.raises(Flock3DError, match=f"line 4: {title} '.*' is {reason}"):
        load_tracks("t.csv")


# What any reader looks for, and what pandas or numpy might take for something else.
TEMPTING = [
    *(alias for aliases in ALIASES.values() for alias in aliases),
    *("height", "altitude", "depth", "width", "zone", "fps", "scene", "parent", "none", "nan", "inf", "θ", "_", "v"),
    *("scorer", "PeTrack", "tracks", "node_names", "cm_per_pixel", "imageNumber", "xHead", "frame_idx", "node", "x1"),
]
NAMES = st.builds(
    lambda word, case, suffix: case(word) + suffix,
    st.sampled_from(TEMPTING) | st.sampled_from(list(COLUMNS)),
    st.sampled_from([str, str, str.upper, str.title]),
    st.sampled_from(["", "", "", "_x", "_y", "_m", "_ms", "_id", "_"]),
)


@settings(max_examples=20)
@given(st.dictionaries(NAMES, st.booleans(), min_size=1, max_size=8))
@example(dict.fromkeys(["lon", "lat", "time", "frame", "date", "visible", "bird", "X", "T", "ID", "Parent"], False))
@example(dict.fromkeys(["tracks", "node_names", "PeTrack", "cm_per_pixel", "fps", "none", "height", "x_m"], False))
@example(dict.fromkeys(["v", "u", "pos", "X", "head", "vel"], True))
def test_whatever_names_a_rule_may_give_its_state_its_tracks_reopen(is_vector_by_name):
    built_in = registry.registered().values()
    allowed = [name for name in is_vector_by_name if not name_fault(name, built_in)]
    state = {name: (index, 2, 3) if is_vector_by_name[name] else index for index, name in enumerate(allowed)}
    assume(not any(f"{name}_{axis}" in state for name in state if is_vector_by_name[name] for axis in "xyz"))
    with plugin():

        @behavior(state=state)
        def memory(bird):
            return vec(0, 0, 0)

        sim = start(SMALL | {"behaviors.memory": {}})
        for name in ("t.csv", "t.npz"):
            (frame,) = write_tracks(name, sim, 0)
    Path("t.csv.toml").unlink()
    for name in ("t.csv", "t.npz"):
        table = load_arrays(TrackFile(file=name))
        np.testing.assert_equal({name: values[:3] for name, values in table.channels.items()}, frame.birds.channels)
        np.testing.assert_array_equal(np.float32(table.positions.T[:3]), frame.birds.positions)
        assert (table.ids.tolist(), table.first_time, table.units) == ([0, 1, 2, 3], 0, ("m", "s"))


@pytest.mark.parametrize(
    "state",
    [
        *({name: 0} for name in (*COLUMNS, "parent", "scene", "Speed")),
        {"spin": (0, 0, 0), "spin_y": 0},
        {"spin_x": 0, "spin_y": 0, "spin_z": 0},
    ],
    ids="+".join,
)
def test_names_that_would_collide_are_refused(state):
    def steer(bird):
        return bird.velocity

    def move(bird, force):
        return force

    for decorator, function in ((behavior, steer), (integrator, move)):
        with pytest.raises(Flock3DError, match=f"state.*{list(state)[-1]}"):
            decorator(state=state)(function)


def test_two_rules_whose_columns_collide_cannot_share_a_run_or_its_tracks():
    @behavior(state={"spin_x": 0})
    def other(bird):
        bird.set(spin_x=1)

    with pytest.raises(Flock3DError, match="'spin_x' has the name that tracks give a component of 'spin'"):
        remembering({"behaviors.other": {}}).step()
    with pytest.raises(Flock3DError, match="a component of 'spin'"):
        write_tracks("t.csv", remembering({"behaviors.other.enabled": False}), 0.1)
    assert not list(Path().iterdir())


@BOTH_FILES
def test_births_deaths_ids_and_parents_are_exact_past_what_a_float_holds(name):
    def sim_with_large_ids():
        sim = breeding()
        sim._state = evolve(sim._state, runs=(evolve(sim._run, next_id=2**30 + 1),))
        return sim

    with plugin():
        seen = write_tracks(name, sim_with_large_ids(), 1)
        recorded = sim_with_large_ids().record(1, 10).to_pandas()
    parents = np.concatenate([frame.birds.channels["parent"] for frame in seen])
    assert (parents.min(), parents.max() > 2**30) == (-1, True)
    stored = pd.read_csv(name) if name == "t.csv" else np.load(name)
    for table in (stored, recorded, load_tracks(name).to_pandas()):
        assert table["parent"].dtype == table["id"].dtype == np.int64
        assert table["parent"][table["kind"] == "bird"].tolist() == parents.tolist()
    replay = Replay(open_scene(name))
    assert_plays_like(replay, seen)
    between = replay.frame_at(0.85).birds
    _, survivors, _ = np.intersect1d(seen[8].birds.ids, seen[9].birds.ids, return_indices=True)
    assert between.channels["parent"].tolist() == seen[8].birds.channels["parent"][survivors].tolist() != []


@BOTH_FILES
def test_tracks_of_a_flock_that_dies_out_and_is_restocked_open_and_play(name):
    events = [{"time": 0.6, "set": {"flock.count": 8}}]
    sim = breeding({"predators.count": 0, "behaviors.life.fertility": 0, "events": events})
    seen = write_tracks(name, sim, 0.7)
    assert [len(frame.birds) for frame in seen[2:6]] == [6, 0, 0, 0]
    assert len(seen[-1].birds) == 2
    assert_plays_like(Replay(open_scene(name)), seen)
    assert len(load_tracks(name).measures()) == sum(bool(frame.birds) for frame in seen)


def test_a_recording_that_grows_past_the_limit_stops(monkeypatch):
    monkeypatch.setattr(from_simulation, "MAX_ROWS", 100)
    sim = breeding({"behaviors.life.fertility": 1})
    with pytest.raises(Flock3DError, match="limit of 100 rows"):
        sim.record(1, 10)
    assert sim.frame.time < 0.5


def test_a_trail_never_joins_two_birds():
    sim = breeding({"look.trails": 1, "behaviors.life.fertility": 0.3})
    trails, lengths = Trails(), []
    for frame in frames(sim, 3):
        trails.observe(frame)
        lengths += [norm(each[:, 3:6] - each[:, :3]).max(initial=0) for each in trails.lines(frame)]
    assert len(sim.frame.birds) == 0
    assert 0 < max(lengths) <= 1.001 * sim.scene.flock.max_speed * sim.scene.dt
