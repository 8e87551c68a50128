import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from PIL import Image

ROOT = Path(__file__).parents[1]


@pytest.mark.usefixtures("gl")
def test_a_wheel_finds_its_shaders_models_and_scenes_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    program = "import flock3d.cli; print(flock3d.__file__); flock3d.cli.main()"
    arguments = ["render", "meadow", "--seconds", "0", "--size", "320x180", "--panel", "-o", "shot.png"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert Path(done.stdout.strip()).is_relative_to(tmp_path)
    assert Image.open(tmp_path / "shot.png").size == (320, 180)
