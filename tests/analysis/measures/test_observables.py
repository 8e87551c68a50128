"""`@observable`, in metrics, tracks and sweeps."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import flock3d as api
from flock3d.analysis.curves import Sample
from flock3d.behaviors.plugins import load_plugin
from tests.helpers import start
from tests.io.tracks.helpers import load_rows

SMALL = {"engine": "numpy", "flock.count": 4}
BRIEF = "boids --birds 4 --set engine=numpy --seconds 0.1"
PLUGIN = """import flock3d

@flock3d.observable
def depth(frame):
    return frame.time - frame.birds.positions[:, 1].mean()
"""


@pytest.fixture(autouse=True)
def plugin_file(in_empty_folder, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("mine.py").write_text(PLUGIN)


def value_of(function, changes=None):
    api.observable(function)
    return Sample.of(start(SMALL | (changes or {})).frame).checked().sides[0][function.__name__]


def test_a_plugins_observable_is_a_column_of_a_run_of_its_tracks_and_of_a_sweep(flock3d, caplog):
    flock3d(f"run {BRIEF} --start 0.1 --plugin mine.py --compare -o t.csv --metrics m.csv")
    tracks, metrics = pd.read_csv("t.csv"), pd.read_csv("m.csv")
    assert list(metrics.columns[-2:]) == ["depth", "second_depth"]
    assert list(metrics.depth) == pytest.approx(list(metrics.t - tracks.groupby("t").y.mean().to_numpy()))
    assert "depth" in flock3d("analyze t.csv --plugin mine.py -o a.csv")
    assert list(pd.read_csv("a.csv").depth) == pytest.approx(list(metrics.depth))
    flock3d(f"sweep {BRIEF} --plugin mine.py --vary flock.noise=1 --seeds 1 --last 0 -o s.csv")
    assert pd.read_csv("s.csv").depth[0] == pytest.approx(metrics.depth[0])
    assert not caplog.messages


def test_in_tracks_it_sees_the_files_coordinates_and_only_what_was_recorded():
    @api.observable
    def east(frame):
        return frame.birds.positions[:, 0].sum()

    @api.observable
    def caught(frame):
        return frame.catches

    rows = [f"{t / 10},{id},{500_000.25 + t},{id}" for t in range(6) for id in (0, 1) if (t, id) != (3, 1)]
    table = load_rows(" / ".join(["t,id,x,y", *rows])).measures()
    assert list(table.east) == [(500_000.25 + t) * (1 if t == 3 else 2) for t in range(6)]
    assert table.caught.isna().all()


def test_it_is_undefined_in_a_scene_without_its_channel_or_species_and_says_so_once(caplog):
    @api.behavior(state={"fever": 0.25})
    def shiver(bird):
        bird.set(fever=1)

    def feverish(frame):
        return frame.birds.channels["fever"].mean()

    def terns(frame):
        return len(frame.species["terns"])

    assert value_of(feverish, {"behaviors.shiver": {}}) == 0.25
    assert np.isnan([value_of(feverish), value_of(feverish), value_of(terns)]).all()
    assert caplog.text.count("feverish is left empty where there is no channel 'fever'") == 1


def test_with_no_birds_a_count_is_0_and_a_reduction_is_undefined():
    def population(frame):
        return len(frame.birds)

    def top(frame):
        return frame.birds.positions.max()

    assert value_of(population, {"flock.count": 0}) == 0
    assert np.isnan(value_of(top, {"flock.count": 0}))


def test_it_may_call_measure_and_stays_a_function():
    @api.observable
    def disorder(frame):
        return 1 - api.measure(frame).polarization

    assert value_of(disorder) == disorder(start(SMALL).frame) > 0


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{}['sick']", "the observable depth, in mine.py at line 5 (`return {}['sick']`), at 0 s: it raises KeyError"),
        ("frame.birds.positions[9]", "it raises IndexError"),
        ("frame.birds.ids", "the observable depth must return one number, not an array of shape (4,)"),
        ("None", "the observable depth must return one number, not None"),
        ("'1'", "not a str"),
        ("1j", "not a complex"),
    ],
)
def test_one_that_fails_stops_the_run_and_is_named(flock3d, body, cause):
    Path("mine.py").write_text(PLUGIN.partition("return")[0] + f"return {body}\n")
    assert cause in flock3d(f"run {BRIEF} --plugin mine.py --metrics m.csv", status=2)
    assert not Path("m.csv").exists()


@pytest.mark.parametrize(
    ("definition", "line", "cause"),
    [
        ("polarization(frame)", "run --metrics m.csv", "the observable polarization has the name of a built-in"),
        ("depth(frame, limit)", "run --metrics m.csv", "the observable depth must take a frame"),
        ("second_collisions(frame)", "run --compare --metrics m.csv", "named 'second_collisions'"),
        ("dt(frame)", "sweep --vary dt=0.1 -o s.csv", "named 'dt'"),
        ("collisions_binder(frame)", "sweep --vary dt=0.1 --binder collisions -o s.csv", "named 'collisions_binder'"),
    ],
)
def test_a_name_that_is_taken_is_refused(flock3d, definition, line, cause):
    Path("mine.py").write_text(PLUGIN.replace("depth(frame)", definition))
    assert cause in flock3d(f"{line} --plugin mine.py", status=2)


def test_one_plugins_observable_does_not_replace_anothers():
    Path("other.py").write_text(PLUGIN.replace("frame.time -", ""))
    load_plugin(Path("mine.py"))
    with pytest.raises(api.Flock3DError, match=r"mine\.py has an observable depth too"):
        load_plugin(Path("other.py"))
    assert Sample.of(start(SMALL).frame).value("depth", 0) < 0
