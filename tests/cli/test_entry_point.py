"""What `main` does for every command, also under the shells and consoles of other systems."""

import io
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from flock3d import cli

pytestmark = pytest.mark.usefixtures("in_empty_folder")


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


def test_help_loads_no_slow_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "flock3d", "--help"], capture_output=True, text=True
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "render" in done.stdout
    assert "typer" in loaded
    assert not {"llvmlite", "moderngl", "glfw", "imgui_bundle", "pandas", "matplotlib"} & loaded
