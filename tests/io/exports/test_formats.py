"""What holds for every format that `run` and `render` write."""

import errno
import re
import subprocess
import sys
from pathlib import Path

import pytest

from flock3d.sim.simulation import Simulation
from tests.gltf_files import square
from tests.io.exports.helpers import (
    read_scene_text,
)

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run boids --birds 5001 -o a.glb", "up to 5,000 birds"),
        ("run boids --seconds 9999 -o a.glb", "birds times frames"),
        ("run boids --alone -o a.csv", "for a shot"),
        ("run boids --loop --seconds 1 -o a.csv", "at least 2 s"),
        ("render boids --loop -o a.png", "needs a film"),
        ("render boids --shutter 361 -o a.png", "from 0 to 360"),
        ("render boids --transparent -o a.mp4", ".mov"),
    ],
)
def test_what_cannot_be_delivered_is_refused(flock3d, in_empty_folder, line, cause):
    assert cause in flock3d(line, status=2)
    assert not list(in_empty_folder.iterdir())


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("name", ["a.mp4", "a.mov", "a.png", "a.gif", "a.glb", "a.usdc", "a.usda"])
def test_a_file_for_publishing_names_the_users_files_and_none_of_their_folders(flock3d, in_empty_folder, name):
    for folder in ("private", "out/private"):
        Path(folder).mkdir(parents=True)
        Path(folder, "kite.gltf").write_text(square())
    Path("private/take.toml").write_text("""
        flock = { count = 2, model.path = "kite.gltf" }
        species.terns = { count = 1, model.path = "../out/private/kite.gltf" }
        events = [{ time = 9, set.predators.model.path = "kite.gltf" }]
    """)
    command = "run" if name.endswith(("glb", "usdc", "usda")) else "render --size 16x16 --set look.quality=low"
    flock3d(f"{command} private/take.toml --seconds 0 -o {in_empty_folder}/out/{name}")
    text = read_scene_text(f"out/{name}")
    assert re.findall(r'"([^"]*gltf)"', text) == ["kite.gltf", "kite-2.gltf", "kite.gltf"]
    for folder in ("private", in_empty_folder.name):
        assert folder not in text
        assert folder.encode() not in Path("out", name).read_bytes()


def test_a_missing_extra_is_reported_before_the_work_starts(flock3d, monkeypatch):
    monkeypatch.setitem(sys.modules, "pxr", None)
    assert ".[usd]" in flock3d("run boids --seconds 99999 -o shot.usdc", status=2)


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize(
    ("trouble", "status"), [(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "No space left"), 2)]
)
@pytest.mark.parametrize(
    "line",
    [
        "run -o a.csv",
        "run -o a.npz",
        "run -o a.usdc",
        "run -o a.glb",
        "render -o a.mov",
        "render -o a.mp4",
        "render -o a.gif",
        "render -o a/",
    ],
)
def test_a_failure_halfway_damages_nothing_and_leaves_nothing(
    flock3d, in_empty_folder, monkeypatch, line, trouble, status
):
    step = Simulation.step
    old = in_empty_folder / line.split()[-1].replace("/", "/frame_00001.png")
    old.parent.mkdir(exist_ok=True)
    old.write_text("precious")

    def failing(sim, count):
        if sim.frame.time > 0.1:
            raise trouble
        step(sim, count)

    monkeypatch.setattr(Simulation, "step", failing)
    size = "--size 32x32" if line.startswith("render") else ""
    flock3d(f"{line} boids --birds 3 --seconds 1 {size}", status)
    assert [path.read_text() for path in in_empty_folder.rglob("*") if path.is_file()] == ["precious"]


def test_listing_the_formats_imports_none_of_their_heavy_packages():
    heavy = "{'av', 'h5py', 'pandas', 'pxr', 'pygltflib'}"
    program = f"import sys, flock3d.cli, flock3d.io.tracks.formats; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == []
