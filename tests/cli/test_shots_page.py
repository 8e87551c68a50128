"""The examples in docs/shots.md."""

import re
from pathlib import Path

import pytest

from flock3d import load_scene
from flock3d.sim.simulation import Simulation
from tests.helpers import fly, perched

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.mark.usefixtures("gl")
def test_the_commands_of_both_jobs_run(flock3d):
    page = (Path(__file__).parents[2] / "docs" / "shots.md").read_text("utf-8")
    Path("crows.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    smaller = {"render": "--size 96x54 --set look.quality=low --fps 1", "run": "--fps 4"}
    for line in re.findall(r"^flock3d (.*)", page, re.MULTILINE):
        fewer_birds = "--birds 40 --set dt=0.1" if "skywriting" in line else ""
        flock3d(f"{line} {smaller[line.split()[0]]} {fewer_birds}")
    assert {path.name for path in Path().glob("*.[gmu]??*")} >= {"crows.mov", "crows.usdc", "hello.mp4", "hello.glb"}
    sim = Simulation(load_scene("crows.toml"))
    assert perched(fly(sim, 14 + 70 / 24)).sum() > 80
    assert not perched(fly(sim, 2 / 24)).any()
