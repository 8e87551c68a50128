"""A program and a shell script written from the first release's docs. Both must go on working unedited."""

import copy
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import typer
from PIL import Image

import flock3d as api
from flock3d.cli import app

FLAGS = json.loads((Path(__file__).parent / "files" / "flags.json").read_text())
MEASURES = ["polarization", "angular_momentum", "mean_speed", "nearest_distance", "collisions", "group_count"]
SHAPE = ["largest_share", "width_ratio", "length_ratio", "tilt", "extent", "correlation_length"]
COLUMNS = ["t", "id", "kind", "state", "x", "y", "z", "vx", "vy", "vz", "ux", "uy", "uz"]

SMALL = "--birds 6 --seed 2 --set engine=numpy"
BRIEF = "--birds 6 --seed 2 --start 0.1 --seconds 0.2 --fps 10"
TINY = f"{BRIEF} --size 96x64 --set look.quality=low"
SWEEP = f"sweep boids {SMALL} --vary alignment.weight=0:1:2 --vary flock.noise=2 --seeds 2 --seconds 0.2 --last 0.1"
SCRIPT = {
    "list": ["scenes", "scenes --schema"],
    "run": [
        f"run meadow {BRIEF} --set goal.position=0,20,0 -o t.csv --metrics m.csv --plot m.png --shape --compare",
        f"run {BRIEF} --versus cohesion.radius=2 --output t.npz",
    ],
    "usd": [f"run boids {BRIEF} --set flock.model.path=sphere -o shot.usdc"],
    "analyze": [
        "analyze tracks.csv --up y --shape --set measures.linking_distance=3 -o a.csv",
        "analyze tracks.npz --up z --output b.csv --plot b.png",
    ],
    "sweep": [f"{SWEEP} --shape --jobs 1 --afresh -o sweep.csv --plot s.png"],
    "cluster": [f"{SWEEP} --output c.csv --scheduler ADDRESS"],
    "render": [
        f"render boids {TINY} --compare --set measures.plots=false -o shot.png",
        f"render boids {TINY} --versus cohesion.radius=2 --panel --output clip.mp4",
        f"render boids {TINY} --transparent -o frames/",
        "render tracks.csv --up y --seconds 0.2 --fps 10 --size 96x64 --set look.quality=low -o clip.gif",
    ],
    "view": [
        "",
        f"boids {SMALL} --compare",
        f"view take.toml {SMALL} --versus cohesion.radius=2",
        "view tracks.csv --up z",
        "poem.txt",
        "playback.toml",
    ],
}


@pytest.fixture
def commands(flock3d):
    return lambda part, address="": [flock3d(line.replace("ADDRESS", address)) for line in SCRIPT[part]]


def test_every_documented_name_and_argument_works():
    scene = api.load_scene("meadow", {"flock.count": 20, "engine": "numpy"})
    assert isinstance(scene, api.Scene)
    assert (scene.get("flock.count"), scene.get("trees.0.height") > 0) == (20, True)

    places = np.mgrid[0:2, 20:22, 0:2].reshape(3, -1).T * [2, 1, 3]
    sim = api.Simulation(scene, positions=places, velocities=[[0, 0, 8]] * 8)
    first = sim.frame
    sim.step(3)
    sim.set("perching.stop_mode", True)
    sim.set({"obstacles": [{"center": [15, 12, 0]}], "goal.weight": 1})
    sim.set("obstacles.0.radius", 2)
    branch = copy.copy(sim)
    sim.step()
    assert (first.time, branch.frame.time, sim.frame.time) == pytest.approx((0, 3 / 60, 4 / 60))

    assert isinstance(first, api.Frame)
    assert (first.strikes, first.second) == (0, None)
    assert np.array_equal(first.birds.positions, places)
    for flyers, count in ((first.birds, 8), (first.predators, 1)):
        assert flyers.positions.shape == flyers.velocities.shape == flyers.ups.shape == (count, 3)
        assert flyers.ids.shape == flyers.states.shape == (count,)
    assert len({*first.birds.ids, *first.predators.ids}) == 9
    assert (first.birds.states == api.State.FLYING).all()
    assert len({api.State.FLYING, api.State.LANDING, api.State.PERCHED, api.State.TAKING_OFF}) == 4
    wood = first.world.branches
    assert wood.starts.shape == wood.ends.shape == (len(wood.radii), 3)

    measured = api.measure(first)
    assert isinstance(measured, api.Metrics)
    assert [getattr(measured, name) for name in MEASURES] == pytest.approx([1, 0, 8, 1, 0, 1], abs=1e-5)
    assert [getattr(measured, name) for name in [*SHAPE, "proportions"]] == [None] * 7
    assert api.measure(first, linking_distance=1.5).group_count == 4
    shaped = api.measure(first, linking_distance=4, shape=True)
    assert [getattr(shaped, name) for name in SHAPE[:5]] == pytest.approx([1, 2, 3, 0, 14**0.5], abs=1e-4)
    assert shaped.proportions == pytest.approx((1, 2, 3))
    assert np.isnan(shaped.correlation_length), "they all have one velocity"

    sim.save("mine.toml")
    replay = api.Simulation(api.load_scene(Path("mine.toml")))
    replay.step(4)
    assert np.array_equal(replay.frame.birds.positions, sim.frame.birds.positions)
    sim.reset()
    assert (sim.frame.time, sim.scene.get("obstacles.0.radius")) == (0, 2)

    assert len(api.Simulation(api.load_scene("boids", {"compare.enabled": True})).frame.second.birds.ids) == 400
    with pytest.raises(api.Flock3DError):
        sim.set("cohesion.weight", -1)


def test_the_script_uses_every_released_flag():
    lines = [line.split() for part in SCRIPT.values() for line in part if line]
    for command, flags in FLAGS.items():
        used = {word for line in lines if (line[0] if line[0] in FLAGS else "view") == command for word in line}
        assert set(flags) - used == set()


def test_scenes_lists_the_released_scenes_and_their_schema(commands):
    listing, schema = commands("list")
    released = {key.split()[0] for key in np.load("starts.npz") if ".toml" not in key}
    assert {line.split()[0] for line in listing.splitlines()} >= released
    assert "flock" in json.loads(schema)["properties"]


def test_run_writes_the_released_columns(commands):
    commands("run")
    tracks = pd.read_csv("t.csv")
    assert list(tracks.columns[:13]) == COLUMNS
    assert (set(tracks["t"]), set(tracks["kind"])) == ({0.1, 0.2, 0.3}, {"bird", "predator"})
    assert {*COLUMNS, "scene"} <= set(np.load("t.npz"))
    assert {"t", *MEASURES, *SHAPE, "second_polarization"} <= set(pd.read_csv("m.csv"))
    assert api.load_scene("t.csv.toml").get("goal.position") == (0, 20, 0)
    assert Image.open("m.png").format == "PNG"


def test_run_writes_a_usd_shot(commands):
    from pxr import Usd

    commands("usd")
    stage = Usd.Stage.Open("shot.usdc")
    names = {prim.GetName() for prim in stage.GetPrimAtPath("/Shot").GetChildren()}
    assert names >= {"Birds", "Predators", "Ground", "Camera", "Sun"}


def test_analyze_writes_the_released_columns(commands):
    commands("analyze")
    assert {"t", *MEASURES, *SHAPE} <= set(pd.read_csv("a.csv"))
    assert (len(pd.read_csv("b.csv")), Image.open("b.png").format) == (6, "PNG")


def test_sweep_writes_the_released_columns(commands):
    commands("sweep")
    rows = pd.read_csv("sweep.csv")
    assert {"alignment.weight", "flock.noise", "seed", *MEASURES, *SHAPE, "error"} <= set(rows)
    assert (list(rows["seed"]), Image.open("s.png").format) == ([2, 3, 2, 3], "PNG")


def test_sweep_runs_on_a_cluster(commands):
    from distributed import LocalCluster

    here = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **here) as cluster:
        commands("cluster", cluster.scheduler_address)
    assert pd.read_csv("c.csv")["polarization"].count() == 4


@pytest.mark.usefixtures("gl")
def test_render_writes_each_released_format(commands):
    import av

    commands("render")
    assert "[flock]" in Image.open("shot.png").text["scene"]
    assert Image.open("frames/frame_00002.png").mode == "RGBA"
    assert Image.open("clip.gif").size == (96, 64)
    with av.open("clip.mp4") as film:
        assert film.streams.video[0].frames == 2


def test_view_opens_scenes_takes_tracks_and_texts(commands, monkeypatch):
    shown = []
    monkeypatch.setitem(
        sys.modules, "flock3d.app.window.desktop", SimpleNamespace(show=lambda session, **_: shown.append(session))
    )
    commands("view")
    assert len(shown) == len(SCRIPT["view"])


def test_every_command_still_has_the_flags_of_the_second_release():
    commands = typer.main.get_command(app).commands
    for name, flags in json.loads((Path(__file__).parent / "c0f127e" / "flags.json").read_text()).items():
        assert set(flags) <= {flag for each in commands[name].params for flag in (*each.opts, *each.secondary_opts)}
