"""Users' rules on the command line."""

import hashlib
import sys
import tomllib
from pathlib import Path

import pandas as pd
import pytest

from flock3d import __version__
from flock3d.behaviors import plugins, registry

pytestmark = pytest.mark.usefixtures("in_empty_folder")
PLUGIN = """import flock3d

@flock3d.behavior(state={"age": 0.0})
def rise(bird, lift=2.0):
    return lift * flock3d.vec(0, 1, 0) / lift
"""
BRIEF = "--birds 4 --seconds 0.2"


@pytest.fixture(autouse=True)
def plugin_file(in_empty_folder, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("rules.py").write_text(PLUGIN)


def test_in_a_sweep_the_workers_load_the_plugin_and_a_fault_fails_its_run(flock3d):
    line = f"sweep {BRIEF} --plugin rules.py --vary behaviors.rise.lift=1,0 --seeds 1 --jobs 1 -o table.csv"
    printed = flock3d(line, status=1)
    assert "1 of 2 runs failed" in printed
    assert printed.count("the rule rise, in rules.py at line 5") == 1
    assert pd.read_csv("table.csv").error.notna().tolist() == [False, True]


def test_a_scene_needs_its_plugin_and_its_tracks_do_not(flock3d):
    without = registry.registered()
    Path("mine.toml").write_text(
        'look.color_by = "age"\nbehaviors.rise = {}\nspecies.x = { count = 1, behaviors.rise.lift = 1 }\n'
        'compare.set = { "behaviors.rise.lift" = 1 }\nevents = [{ time = 0.1, set = { "behaviors.rise.lift" = 3 } }]\n'
    )
    assert "--plugin" in flock3d("run mine.toml -o tracks.csv", status=2)
    flock3d(f"run mine.toml {BRIEF} --plugin rules.py -o tracks.csv")
    registry.restore(without)
    plugins._loaded.clear()
    assert "5 tracks" in flock3d("analyze tracks.csv")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run boids --set behaviors.rise.lift=0 -o t.csv --metrics m.csv", "line 5"),
        ("run late.toml -o t.npz --plot m.png", "line 5"),
        ("run late.toml -o shot.glb", "line 5"),
        ("render late.toml --size 32x32 -o film.mp4", "line 5"),
        ("run boids --set behaviors.rise.lift=1 --set engine=gpu -o t.csv", "gpu engine cannot run"),
    ],
)
@pytest.mark.usefixtures("gl")
def test_a_run_that_cannot_go_on_gives_one_message_and_no_file(flock3d, line, cause):
    Path("late.toml").write_text('behaviors.rise = {}\nevents = [{ time = 0.1, set = { "behaviors.rise.lift" = 0 } }]')
    before = set(Path().iterdir())
    printed = flock3d(f"{line} {BRIEF} --plugin rules.py", status=2)
    assert (printed.count(cause), printed.count("flock3d:")) == (1, 1)
    assert set(Path().iterdir()) == before


@pytest.mark.parametrize(
    ("options", "is_on"),
    [
        ("", False),
        ("--set behaviors.rise.enabled=false", False),
        ("--set behaviors.rise.lift=1", True),
        ("--versus behaviors.rise.lift=1", True),
        ("--set species.terns.behaviors.rise.lift=1", True),
    ],
)
def test_a_plugin_with_no_rule_on_says_how_to_switch_one_on(flock3d, caplog, options, is_on):
    flock3d(f"run boids {BRIEF} --plugin rules.py {options} -o t.npz")
    assert ("--set behaviors.rise.enabled=true" in caplog.text) != is_on


def test_runs_and_sweeps_report_the_share_of_requests_that_the_budget_trimmed(flock3d):
    Path("rules.py").write_text(PLUGIN.replace(" / lift", "").replace("state={", "priority=200, state={"))
    line = f"boids {BRIEF} --plugin rules.py"
    assert "trimmed 100.0% of the requests of rise" in flock3d(f"run {line} --set behaviors.rise.lift=400 -o t.npz")
    flock3d(f"sweep {line} --vary behaviors.rise.lift=1,40,400 --seeds 1 --jobs 0 -o r.csv --plot r.png")
    assert pd.read_csv("r.csv").trimmed_rise.tolist() == [0, 1, 1]


def test_what_is_saved_names_the_release_and_each_plugin_and_tells_of_another(flock3d, caplog):
    flock3d(f"run boids {BRIEF} --plugin rules.py --set behaviors.rise.lift=1 -o t.csv")
    provenance = tomllib.loads(Path("t.csv.toml").read_text())["provenance"]
    assert provenance["release"] == __version__
    assert provenance["plugins"] == {"rules.py": hashlib.sha256(PLUGIN.encode()).hexdigest()}
    again = "run t.csv.toml --seconds 0.1 --plugin rules.py -o t.npz"
    flock3d(again)
    assert not caplog.messages
    Path("rules.py").write_text(PLUGIN.replace("1, 0)", "2, 0)"))
    flock3d(again)
    assert "saved with another version of rules.py" in caplog.text


def test_a_worker_whose_plugin_gives_another_formula_flies_nothing(flock3d):
    Path("rules.py").write_text("import os\n" + PLUGIN.replace("/ lift", "/ os.getpid()"))
    line = f"sweep {BRIEF} --plugin rules.py --vary behaviors.rise.lift=1 --seeds 1 --jobs 1 -o table.csv"
    assert "another formula in this worker" in flock3d(line, status=1)
