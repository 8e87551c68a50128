import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.usefixtures("gl")
def test_the_tests_marked_gpu_pass(tmp_path):
    """They need a process of their own, since Mesa settles once which version of OpenGL it offers."""
    command = [sys.executable, "-m", "pytest", "--gpu", "-q", "--tb=short", f"--basetemp={tmp_path}"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-2000:]
