import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("name", "value", "allowed"),
    [("FLOCK3D_THREADS", "0", "from 1"), ("FLOCK3D_THREADS", "two", "from 1"), ("FLOCK3D_CPU", "haswell", "'generic'")],
)
def test_a_bad_variable_is_named(name, value, allowed, tmp_path):
    command = [sys.executable, "-m", "flock3d", "run", "boids", "--seconds", "1", "-o", str(tmp_path / "a.csv")]
    done = subprocess.run(command, env=os.environ | {name: value}, capture_output=True, text=True)
    assert done.returncode == 2
    assert f"flock3d: {name} is '{value}'" in done.stderr
    assert allowed in done.stderr
