"""Which tables a sweep takes for its own."""

import tomllib
from contextlib import nullcontext
from pathlib import Path

import pandas as pd
import pytest
import tomli_w

from flock3d.analysis.sweep import Sweep

QUICK = "--set engine=numpy --seconds 0.05 --seeds 1 -o r.csv"


@pytest.fixture(autouse=True)
def in_this_process(in_empty_folder, monkeypatch):
    pool = nullcontext(lambda work, jobs: enumerate(map(work, jobs)))
    monkeypatch.setattr("flock3d.analysis.results.pool_of", lambda *_: pool)


def test_a_sweep_resumes_from_a_record_that_lacks_newer_keys_and_is_laid_out_otherwise(flock3d):
    sweep = f"sweep boids --birds 4 --vary flock.noise=1,2 {QUICK}"
    flock3d(sweep)
    times, text = Path("r.csv.toml").read_text().split("\n", 1)
    record = tomllib.loads(text)
    del record["roost"], record["flock"]["realism"]
    Path("r.csv.toml").write_text(f"{times}\n{tomli_w.dumps(dict(sorted(record.items())))}", newline="\r\n")
    assert "`flock.realism = 1.0` where this sweep has `flock.realism = 0.5`" in flock3d(
        f"{sweep} --set flock.realism=0.5", status=2
    )
    assert "2 of 4 runs" in flock3d(f"{sweep} --seeds 2")
    assert len(pd.read_csv("r.csv")) == 4


@pytest.mark.parametrize(
    "naming",
    [
        "notebook --set text.file=poem.txt --vary flock.noise=1",
        "notebook --vary text.file=poem.txt,sample",
        "later.toml --vary flock.noise=1",
    ],
)
def test_a_sweep_is_not_resumed_after_its_text_was_edited(flock3d, naming):
    Path("later.toml").write_text("events = [{time = 0.02, set.text.file = 'poem.txt'}]")
    Path("poem.txt").write_text("one text")
    flock3d(f"sweep {naming} {QUICK}")
    table = Path("r.csv").read_text()
    Path("poem.txt").write_text("two text")
    assert "poem.txt" in flock3d(f"sweep {naming} {QUICK} --seeds 2", status=2)
    assert Path("r.csv").read_text() == table
    Path("poem.txt").write_text("one text")
    assert "Resuming" in flock3d(f"sweep {naming} {QUICK} --seeds 2")


def test_a_sweep_stops_when_its_text_is_edited_under_it(flock3d, monkeypatch):
    fly = Sweep.fly

    def edit_and_fly(sweep, run):
        if run[0] == 2:
            Path("poem.txt").write_text("another")
        return fly(sweep, run)

    monkeypatch.setattr(Sweep, "fly", edit_and_fly)
    Path("poem.txt").write_text("one text")
    assert "poem.txt" in flock3d(f"sweep poem.txt --vary flock.noise=1,2 {QUICK}", status=2)
    assert list(pd.read_csv("r.csv")["flock.noise"]) == [1]


def test_a_setting_that_is_both_set_and_varied_gets_a_warning(flock3d, caplog):
    flock3d(f"sweep boids --birds 4 --vary flock.count=2,3 {QUICK}")
    assert caplog.messages == ["--birds 4 does nothing here: --vary flock.count overrules it."]
