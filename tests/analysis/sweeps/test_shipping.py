"""What a user has defined in a script or a notebook reaches a sweep's workers, and a sweep from Python resumes."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pandas as pd
import pytest

import flock3d as api

pytestmark = pytest.mark.usefixtures("in_empty_folder")

SMALL = {"engine": "numpy", "dt": 0.1, "flock.count": 3}
SCRIPT = """
import os
import flock3d
import helper

open("started", "a").write("once")
helper.LIFT = 5.0  # the file says otherwise
WORDS = {"a", "set", "has", "another", "order", "in", "each", "process"}

@flock3d.behavior(state={"lift": 0.0})
def rise(bird, gain=1.0):
    bird.set(lift=gain * helper.lift())

@flock3d.integrator
def drift(bird, force):
    return flock3d.vec(helper.lift(), 0, 0)

@flock3d.observable
def lift(frame):
    return frame.birds.channels["lift"].mean()

scene = flock3d.load_scene("boids", {"engine": "numpy", "dt": 0.1, "flock.count": 3, "flock.flight": "drift"})
measure = {"words": lambda frame: len(WORDS), "process": lambda frame: os.getpid()}
table = flock3d.sweep(scene, {"behaviors.rise.gain": [2]}, seeds=1, seconds=0.2, measure=measure, output="r.csv")
assert os.getpid() not in set(table.process)
"""


def sweep(**options):
    return api.sweep(api.load_scene("boids", SMALL), {"flock.noise": [1]}, **{"seeds": 1, "seconds": 0.2} | options)


def test_a_script_with_no_guard_runs_once_and_resumes_after_it_was_edited_to_add_a_seed():
    Path("helper.py").write_text("LIFT = 1.0\ndef lift():\n    return LIFT")
    environment = os.environ | {"PYTHONPATH": str(Path(api.__file__).parents[1])}
    tables = []
    for hash_seed, script in enumerate([SCRIPT, "# A line more.\n" + SCRIPT.replace("seeds=1", "seeds=2")]):
        Path("script.py").write_text(script)
        subprocess.run([sys.executable, "script.py"], check=True, env=environment | {"PYTHONHASHSEED": str(hash_seed)})
        tables.append(pd.read_csv("r.csv"))
    assert Path("started").read_text() == "once" * 2
    assert (list(tables[1].lift), list(tables[1].words), list(tables[1].mean_speed)) == ([10, 10], [8, 8], [5, 5])
    assert tables[1].process[0] == tables[0].process[0] != tables[1].process[1]


def test_a_workers_warnings_and_errors_reach_the_user(caplog):
    @api.observable
    def sickness(frame):
        return frame.birds.channels["ill"].mean()

    table = sweep(seeds=3, jobs=1, measure=lambda frame: 1 / (frame.scene.seed - 2))
    assert list(table.measure.fillna(0)) == [-1, 0, 1]
    assert "the observable measure, in test_shipping.py at line" in table.error[1]
    assert caplog.text.count("sickness is left empty") == 1


def test_a_measure_that_cannot_be_pickled_runs_in_this_process_but_never_on_a_cluster(caplog):
    lock = threading.Lock()

    def process(frame):
        with lock:
            return os.getpid()

    assert list(sweep(measure=process).process) == [os.getpid()]
    assert "runs in this process" in caplog.text
    with pytest.raises(api.Flock3DError, match="cannot be sent to a worker"):
        sweep(measure=process, scheduler="inproc://unused")


def test_python_and_the_command_resume_each_others_tables(flock3d):
    first = sweep(jobs=0, output="r.csv")
    settings = " ".join(f"--set {key}={value}" for key, value in SMALL.items())
    assert "1 of 2 runs" in flock3d(f"sweep {settings} --vary flock.noise=1 --seeds 2 --seconds 0.2 --jobs 0 -o r.csv")
    resumed = sweep(seeds=2, output=Path("r.csv"))
    pd.testing.assert_frame_equal(resumed, sweep(seeds=2, jobs=0), check_exact=True)
    assert resumed.attrs == first.attrs == {"release": api.__version__}


CELL = """
import functools
import numpy as np
import flock3d

TABLE = np.array([1.0, 2.0])

class Scale:
    def of(self, x):
        return 3 * x

@functools.cache
def cached():
    return 4

def make(offset):
    return lambda frame: offset

@flock3d.behavior(priority=50)
def rise(bird, gain=6.0):
    return gain * bird.up

@flock3d.integrator(state={"drag": 0.1})
def coast(bird, force):
    return bird.velocity * (1 - bird.drag)

@flock3d.observable
def height(frame, power=7, scale=Scale()):
    return sum(scale.of(each) for each in TABLE) * cached() * frame.birds.positions[:, 1].max() ** power

scene = flock3d.load_scene("boids", {"engine": "numpy", "flock.count": 2, "flock.flight": "coast"})
flock3d.sweep(scene, {"behaviors.rise.enabled": [True]}, seeds=1, seconds=0, measure=make(8), output="r.csv", jobs=0)
"""


def test_a_sweep_is_not_resumed_after_any_change_to_its_code_or_to_what_that_reads():
    exec(CELL, {})
    table = Path("r.csv").read_text()
    edits = {
        "observable height": [("2.0]", "2.5]"), ("3 * x", "3 + x"), ("n 4", "n 5"), ("=7", "=6"), (".max", ".min")],
        "observable measure": [("make(8)", "make(9)")],
        "rule coast": [("0.1}", "0.2}")],
        "rule rise": [("=50", "=51"), ("6.0", "6.5")],
    }
    for name, replacements in edits.items():
        for old, new in replacements:
            with pytest.raises(api.Flock3DError, match=f"cannot be resumed: the {name},"):
                exec(CELL.replace(old, new), {})
    assert Path("r.csv").read_text() == table
    exec("\n\nUNRELATED = 1" + CELL.replace("seeds=1", "seeds=2"), {})
    assert Path("r.csv").read_text().startswith(table)
    exec(CELL.replace("n 4", "n 5").replace("jobs=0", "jobs=0, afresh=True"), {})
    assert len(pd.read_csv("r.csv")) == 1
