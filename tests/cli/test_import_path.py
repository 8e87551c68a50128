"""No script in the working folder is imported by accident."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from flock3d.analysis.sweeps.pools import open_pool

pytestmark = pytest.mark.usefixtures("in_empty_folder")

ROOT = Path(__file__).parents[2]


@pytest.fixture
def shadowing_scripts(in_empty_folder):
    """A user's scripts, named as modules that Python loads early. Each leaves a mark if it is run."""
    for name in ("random", "signal", "pickle", "pip"):
        Path(f"{name}.py").write_text("open('was run', 'w')")
    yield
    assert not Path("was run").exists()


@pytest.mark.usefixtures("shadowing_scripts")
def test_a_sweeps_workers_run_no_script_of_the_working_folder():
    environment = dict(os.environ)
    with open_pool(1) as map_unordered:
        assert list(map_unordered(abs, [-2])) == [(0, 2)]
    assert os.environ == environment


@pytest.mark.skipif(sys.platform == "win32", reason="it needs bash")
@pytest.mark.usefixtures("shadowing_scripts")
def test_scripts_run_runs_no_script_of_the_working_folder():
    """In a checkout that is marked as installed, and whose Python is this one."""
    shutil.copytree(ROOT / "scripts", "checkout/scripts")
    with Path("checkout/scripts/environment.sh").open("a") as shared:
        shared.write("install_system_packages() { :; }\ninstall_flock3d() { :; }\n")
    python = Path("checkout/.venv/bin/python")
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nPYTHONPATH={shlex.quote(str(ROOT))} exec {shlex.quote(sys.executable)} "$@"\n')
    python.chmod(0o755)
    done = subprocess.run(["checkout/scripts/run", "--version"], capture_output=True, text=True)
    assert done.stdout.startswith("flock3d "), done.stderr
