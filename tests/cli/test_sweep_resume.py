"""Which tables a sweep takes for its own."""

import sys
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import tomli_w
import trimesh
from PIL import Image

from flock3d.analysis.sweeps.plan import Sweep
from flock3d.behaviors import plugins
from flock3d.scene.world import distance_fields

QUICK = "--set engine=numpy --seconds 0.05 --seeds 1 --jobs 0 -o r.csv"

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_a_sweep_resumes_from_a_record_that_lacks_newer_keys_and_is_laid_out_otherwise(flock3d):
    sweep = f"sweep boids --birds 4 --vary flock.noise=1,2 {QUICK}"
    flock3d(sweep)
    record = tomllib.loads(Path("r.csv.toml").read_text())
    del record["roost"], record["flock"]["realism"], record["provenance"]["sweep"]["fingerprints"]
    Path("r.csv.toml").write_text(tomli_w.dumps(dict(sorted(record.items()))), newline="\r\n")
    assert "`flock.realism = 1.0` where this sweep has `flock.realism = 0.5`" in flock3d(
        f"{sweep} --set flock.realism=0.5", status=2
    )
    assert "2 of 4 runs" in flock3d(f"{sweep} --seeds 2")
    assert len(pd.read_csv("r.csv")) == 4


@pytest.mark.parametrize(
    "naming",
    [
        "notebook --set text.file=poem.txt --vary flock.noise=1",
        "notebook --vary text.file=poem.txt,sample",
        "later.toml --vary flock.noise=1",
    ],
)
def test_a_sweep_is_not_resumed_after_its_text_was_edited(flock3d, naming):
    Path("later.toml").write_text("events = [{time = 0.02, set.text.file = 'poem.txt'}]")
    Path("poem.txt").write_text("one text")
    flock3d(f"sweep {naming} {QUICK}")
    table = Path("r.csv").read_text()
    Path("poem.txt").write_text("two text")
    assert "poem.txt" in flock3d(f"sweep {naming} {QUICK} --seeds 2", status=2)
    assert Path("r.csv").read_text() == table
    Path("poem.txt").write_text("one text")
    assert "Resuming" in flock3d(f"sweep {naming} {QUICK} --seeds 2")


PLUGIN = """import os
import numpy as np
import flock3d
from gains import GAIN

TABLE = np.loadtxt("table.txt")

@flock3d.behavior
def rise(bird, strongly=False):
    return GAIN * TABLE * (float(os.environ["STRENGTH"]) if strongly else 1) * bird.up
"""


def write_inputs(edited=""):
    """Every kind of file that a sweep can read, with one of them or the environment a little different."""

    def size(name):
        return 3 if name == edited else 2

    Path("rules.py").write_text(PLUGIN + "#" * size("rules.py"))
    Path("gains.py").write_text(f"GAIN = {size('gains.py')}")
    Path("table.txt").write_text(str(size("table.txt")))
    Path("line.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0L9 0L9 {size("line.svg")}"/></svg>'
    )
    Image.fromarray(255 * np.tri(8, k=size("logo.png"), dtype=np.uint8)).save("logo.png")
    box = trimesh.creation.box()
    box.vertices[:, 0] *= np.where(box.vertices[:, 1] > 0, 1 / size("gltf_buffer.bin"), 1)
    for name, data in box.export(file_type="gltf", merge_buffers=True).items():
        Path(name).write_bytes(data)
    return str(size("STRENGTH"))


@pytest.mark.parametrize(
    ("edited", "options", "cause"),
    [
        ("rules.py", "--plugin rules.py --vary behaviors.rise.strongly=false", "rules.py"),
        ("gains.py", "--plugin rules.py --vary behaviors.rise.strongly=false", "gains.py"),
        ("table.txt", "--plugin rules.py --vary behaviors.rise.strongly=false", "no longer gives the formula"),
        ("STRENGTH", "--plugin rules.py --vary behaviors.rise.strongly=false,true", "no longer gives the formula"),
        ("line.svg", "--set curve.file=line.svg --vary curve.weight=0,1", "line.svg"),
        ("logo.png", "--set formation.image=logo.png --vary formation.weight=1", "logo.png"),
        ("gltf_buffer.bin", "--set formation.mesh=model.gltf --vary formation.weight=0,1", "gltf_buffer.bin"),
        ("gltf_buffer.bin", "--set meshes=[{path='model.gltf'}] --vary flock.noise=1", "gltf_buffer.bin"),
    ],
)
def test_a_sweep_resumes_only_while_all_that_it_reads_is_unchanged(flock3d, monkeypatch, edited, options, cause):
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(distance_fields, "MESH_CELL_BUDGET", 1000)  # a full distance field takes seconds to bake

    def sweep(edit, more="", status=0):
        """As if in a new process."""
        monkeypatch.setenv("STRENGTH", write_inputs(edit))
        sys.modules.pop("gains", None)
        plugins._loaded.clear()
        return flock3d(f"sweep boids --birds 3 {options} {QUICK} {more}", status)

    sweep("")
    table = Path("r.csv").read_text()
    assert cause in sweep(edited, "--seeds 2", status=2)
    assert Path("r.csv").read_text() == table
    assert "Resuming" in sweep("", "--seeds 2")


def test_a_sweep_stops_when_its_text_is_edited_under_it(flock3d, monkeypatch):
    fly = Sweep.simulate

    def edit_and_fly(sweep, run):
        if run[0] == 2:
            Path("poem.txt").write_text("another")
        return fly(sweep, run)

    monkeypatch.setattr(Sweep, "simulate", edit_and_fly)
    Path("poem.txt").write_text("one text")
    assert "poem.txt" in flock3d(f"sweep poem.txt --vary flock.noise=1,2 {QUICK}", status=2)
    assert list(pd.read_csv("r.csv")["flock.noise"]) == [1]


def test_a_setting_that_is_both_set_and_varied_gets_a_warning(flock3d, caplog):
    flock3d(f"sweep boids --birds 4 --vary flock.count=2,3 {QUICK}")
    assert caplog.messages == ["--birds 4 does nothing here: --vary flock.count overrules it."]
