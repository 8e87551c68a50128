"""The examples in docs/shots.md."""

import re
from pathlib import Path

import numpy as np
import pytest

from flock3d import load_scene
from flock3d.sim.sampling import frames_at
from flock3d.sim.simulation import Simulation
from tests.helpers import norm, perched

PAGE = (Path(__file__).parents[2] / "docs" / "shots.md").read_text("utf-8")
JOBS = {section.partition("\n")[0]: section for section in PAGE.split("\n## ") if "```sh" in section}
SMALLER = {"render": "--size 96x54 --set look.quality=low --seconds 0.25", "run": ""}
COARSE_LOOP = "--birds 40 --set dt=0.1 --fps 1 --seconds 20"


@pytest.fixture(autouse=True)
def scene_files(in_empty_folder):
    for name, text in re.findall(r"Save this as `(.*?)`.*?```toml\n(.*?)```", PAGE, re.DOTALL):
        (in_empty_folder / name).write_text(text)


def birds_at(name, *frames):
    sim = Simulation(load_scene(name))
    shot = sim.scene.shot
    return list(frames_at(sim, shot.start + (np.array(frames) - 1) / shot.fps))


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("job", JOBS)
def test_the_commands_of_a_job_write_their_files(flock3d, job):
    for line in re.findall(r"^flock3d (.*)", JOBS[job], re.MULTILINE):
        flock3d(f"{line} {SMALLER[line.split()[0]]} {COARSE_LOOP if '--loop' in line else ''}")
        output = Path(line.split()[-1])
        assert any(output.iterdir()) if output.is_dir() else output.stat().st_size


def test_the_pigeons_sit_until_the_car_comes_and_then_all_fly():
    before, after = birds_at("pigeons.toml", 12, 110)
    assert perched(before).all()
    assert not perched(after).any()


def test_the_flock_is_at_its_marks():
    first, second = (frame.birds.positions.mean(axis=0) for frame in birds_at("mark.toml", 96, 200))
    assert norm(first - [-10, 12, 8]) < 1
    assert norm(second - [6, 15, 12]) < 2
