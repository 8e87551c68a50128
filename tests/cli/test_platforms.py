"""The commands as other systems' shells and consoles would meet them."""

import io
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from flock3d import cli
from flock3d.analysis.sweeps.pools import open_pool

pytestmark = pytest.mark.usefixtures("in_empty_folder")

ROOT = Path(__file__).parents[2]


@pytest.fixture
def fish(in_empty_folder):
    """A folder with a file for each of three, at speeds 1, 2 and 6."""
    Path("fish [1]").mkdir()
    for name, speed in (("a1", 1), ("a2", 2), ("b1", 6)):
        Path(f"fish [1]/{name}.csv").write_text(f"t,x,y\n0,0,{speed}\n1,{speed},{speed}\n")


@pytest.mark.usefixtures("fish")
@pytest.mark.parametrize(("pattern", "speed"), [("fish [1]/*.csv", 3), ("fish [1]/a?.csv", 1.5), ("~/*/?1.csv", 3.5)])
def test_wildcards_that_the_shell_leaves_are_expanded(monkeypatch, in_empty_folder, pattern, speed):
    monkeypatch.setattr(cli.entry_point, "SHELL_EXPANDS_WILDCARDS", False)
    monkeypatch.setenv("HOME", str(in_empty_folder))
    Path("m1.csv").write_text("precious")
    with pytest.raises(SystemExit, match="0"):
        cli.main(["analyze", pattern, "-o", "m[1].csv"])
    assert pd.read_csv("m[1].csv").mean_speed.mean() == pytest.approx(speed)
    assert Path("m1.csv").read_text() == "precious"


def test_a_wildcard_that_matches_nothing_is_named(flock3d, monkeypatch):
    monkeypatch.setattr(cli.entry_point, "SHELL_EXPANDS_WILDCARDS", False)
    assert "*.csv" in flock3d("analyze *.csv", status=2)


def test_a_report_redirected_under_an_old_code_page_keeps_every_letter(monkeypatch):
    Path("x.csv").write_text("Δt,id,x,y\n0,a,0,0\n1,a,1,0\n", "utf-8")
    report = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", report)
    with pytest.raises(SystemExit, match="0"):
        cli.main(["analyze", "x.csv", "--column", "t=Δt"])
    assert "Δt" in report.buffer.getvalue().decode("utf-8")


@pytest.fixture
def namesakes(in_empty_folder):
    """A user's scripts, named as modules that Python loads early. Each leaves a mark if it is run."""
    for name in ("random", "signal", "pickle", "pip"):
        Path(f"{name}.py").write_text("open('was run', 'w')")
    yield
    assert not Path("was run").exists()


@pytest.mark.usefixtures("namesakes")
def test_a_sweeps_workers_run_no_script_of_the_working_folder():
    environment = dict(os.environ)
    with open_pool(1) as map_unordered:
        assert list(map_unordered(abs, [-2])) == [(0, 2)]
    assert os.environ == environment


@pytest.mark.skipif(sys.platform == "win32", reason="it needs bash")
@pytest.mark.usefixtures("namesakes")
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
