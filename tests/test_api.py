"""Working from Python and from a notebook."""

import copy
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import flock3d
from flock3d.cli import main
from tests.helpers import start

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def command(line):
    with pytest.raises(SystemExit) as stopped:
        main(line.split())
    assert not stopped.value.code


def test_importing_it_brings_in_no_tables_plots_or_graphics():
    program = "import sys, flock3d; print(*{'pandas', 'matplotlib', 'moderngl', 'llvmlite', 'h5py'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "\n"


def test_a_recording_holds_what_the_command_writes_and_the_flock_has_flown_on():
    command("run meadow --birds 9 --start 0.5 --seconds 1 --fps 10 -o t.csv --metrics m.csv")
    sim = start({"flock.count": 9}, "meadow")
    sim.step(30)
    tracks = sim.record(seconds=1, fps=10)
    pd.testing.assert_frame_equal(tracks.to_pandas(), pd.read_csv("t.csv"), atol=1e-5)
    pd.testing.assert_frame_equal(tracks.measures(), pd.read_csv("m.csv").iloc[:, :7], check_dtype=False, atol=1e-5)
    assert (sim.frame.time, len(tracks.individuals()), len(tracks.individuals(species="predators"))) == (1.5, 9, 1)


def test_a_sweep_is_the_commands_table_with_the_users_own_measure():
    command("sweep boids --birds 9 --vary flock.count=1,9 --seeds 2 --seconds 0.5 --jobs 0 -o s.csv")

    def height(frame):
        return frame.birds.positions[:, 1].mean() if len(frame.birds) > 1 else None

    table = flock3d.sweep("boids", {"flock.count": np.array([1, 9])}, seeds=2, seconds=0.5, measure=height)
    written = pd.read_csv("s.csv")
    pd.testing.assert_frame_equal(table.drop(columns=["height", "error"]), written.drop(columns="error"))
    assert list(table.height.isna()) == list(table.nearest_distance.isna()) == [True, True, False, False]
    assert 6 < table.height[2] < 20


@pytest.mark.usefixtures("gl")
def test_render_gives_the_commands_picture_and_jupyter_gets_pictures_and_short_reprs():
    command("render meadow --birds 20 --seconds 0.5 --size 200x120 --set camera.mode=free -o a.png")
    sim = start({"flock.count": 20, "camera.mode": "free"}, "meadow")
    tracks = sim.record(0.5)
    assert np.array_equal(flock3d.render(sim.frame, size=(200, 120)), Image.open("a.png"))
    assert sim.frame._repr_png_().startswith(b"\x89PNG")
    assert "data:image/webp" in tracks._repr_html_()
    assert max(len(repr(each)) for each in (sim, sim.frame, sim.frame.birds, sim.scene, tracks)) < 200


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: flock3d.load_tracks(5), "takes a file"),
        (lambda: flock3d.load_tracks("gone.csv"), "gone.csv"),
        (lambda: flock3d.load_tracks("a.csv", columns={"who": "a"}), "who"),
        (lambda: flock3d.load_tracks("a.csv", scale=-1), "scale"),
        (lambda: start().record(-1), "0 or more"),
        (lambda: start().record(1e6), "limit"),
        (lambda: flock3d.render(start()), "needs a frame"),
        (lambda: flock3d.render(start().frame, size="640x360"), "width and a height"),
        (lambda: flock3d.sweep("boids", {"flock.noise": [1]}, binder="tilt"), "and not 'tilt'"),
        (lambda: flock3d.sweep("boids", {"flock.noise": [1]}, variance=True), "must name a measure"),
        (lambda: flock3d.sweep("boids", {"flock.noise": [1]}, output="r.xlsx"), "a .csv file"),
        (lambda: flock3d.sweep("boids", {"flock.noise": [1]}, jobs=-1), "jobs must"),
        (lambda: flock3d.sweep("boids", {"flock.noise": 1}), "list of values"),
        (lambda: flock3d.sweep("boids", {"flock.noise": [1]}, measure={"seed": len}), "another name"),
    ],
)
def test_a_mistake_names_its_cause(mistake, cause):
    with pytest.raises(flock3d.Flock3DError, match=cause):
        mistake()


@pytest.mark.usefixtures("gl")
def test_the_example_notebook_runs():
    notebook = json.loads((Path(__file__).parents[1] / "docs" / "example.ipynb").read_text("utf-8"))
    names = {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["study"].individuals().lead.idxmax() == "A"
    assert names["results"].groupby("behaviors.keep_level.strength").thickness.mean().is_monotonic_decreasing


def test_every_frame_that_a_user_is_given_is_a_public_frame():
    changes = {"engine": "numpy", "flock.count": 3}
    sim = start(changes | {"compare.enabled": True})
    sim.step()
    frames = [sim.frame, sim.frame.second]
    sim.set("look.trails", 1)  # a change of view reuses the frame
    frames += [sim.frame, sim.frame.second]
    flock3d.sweep(flock3d.load_scene("boids", changes), {"flock.noise": [1]}, seeds=1, seconds=0, measure=frames.append)
    assert [type(frame) for frame in frames] == [flock3d.Frame] * 5


@pytest.mark.parametrize("clone", [copy.copy, lambda value: pickle.loads(pickle.dumps(value))], ids=["copy", "pickle"])
def test_a_copy_keeps_its_public_class(clone):
    sim = start({"engine": "numpy", "flock.count": 3})
    branch = clone(sim)
    branch.step()
    assert (type(branch), type(branch.frame), type(clone(sim.frame))) == (
        flock3d.Simulation,
        flock3d.Frame,
        flock3d.Frame,
    )
    assert type(clone(branch.record(0.1))) is flock3d.Tracks
