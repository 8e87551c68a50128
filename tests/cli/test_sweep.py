import json
import signal
import subprocess
import sys
from contextlib import ExitStack, nullcontext
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image

from tests.cli.processes import COMMAND, wait_until
from tests.helpers import fly, polarization, running, start

pytestmark = pytest.mark.usefixtures("in_empty_folder")

QUICK = "sweep boids --birds 20 --seconds 0.5 --seeds 2"


def test_a_sweep_has_a_row_for_each_run_and_a_failed_run_loses_no_other(flock3d):
    varied = "--vary alignment.weight=0:2:3 --vary flock.min_speed=4,50"
    said = flock3d(f"{QUICK} --last 0 --seed 7 {varied} -o r.csv --plot r.png", status=1)
    assert "6 of 12 runs failed" in said
    rows = pd.read_csv("r.csv").set_index(["alignment.weight", "flock.min_speed", "seed"])
    assert list(rows.index) == [(weight, speed, seed) for weight in (0, 1, 2) for speed in (4, 50) for seed in (7, 8)]
    assert list(rows["error"].notna()) == list(rows["polarization"].isna()) == [False, False, True, True] * 3
    assert "must not be above max_speed" in rows["error"].iloc[-1]
    alone = start({"flock.count": 20, "alignment.weight": 2, "seed": 8})
    assert rows.loc[2, 4, 8]["polarization"] == pytest.approx(polarization(fly(alone, 0.5)), rel=1e-12)
    assert Image.open("r.png").width > 1000


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a signal")
def test_a_killed_sweep_resumes_and_a_cluster_gives_the_same_rows(flock3d, monkeypatch):
    sweep = f"{QUICK} --seconds 2 --vary cohesion.weight=0:3:4 --vary description==1+1"
    with running(*COMMAND, *sweep.split(), "-o", "here.csv", "--jobs", "1") as process:
        wait_until(lambda: Path("here.csv").exists() and Path("here.csv").read_text().count("\n") > 2)
        process.send_signal(signal.SIGKILL)
    header, first, *rest = Path("here.csv").read_text().splitlines(keepends=True)
    assert len(rest) < 7
    marked = first.rsplit(",", 2)[0] + ",123.0,\n"  # shows that this run is not flown again
    Path("here.csv").write_text("".join([header, marked, *rest, "3.0,'=1+1,2,0.5"]))
    assert f"{len(rest) + 1} of 8" in flock3d(f"{sweep} -o here.csv")

    with ExitStack() as cluster:
        dask, quiet = (sys.executable, "-m", "dask"), {"stderr": subprocess.DEVNULL}
        place = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        place += ("--scheduler-file", "scheduler.json")
        cluster.enter_context(running(*dask, "scheduler", *place, "--port", "0", **quiet))
        for _ in range(2):
            cluster.enter_context(running(*dask, "worker", *place, "--nthreads", "1", "--no-nanny", **quiet))
        wait_until(lambda: Path("scheduler.json").exists() and Path("scheduler.json").read_text().endswith("}"))
        address = json.loads(Path("scheduler.json").read_text())["address"]
        from distributed import Client

        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, 60)
            flock3d(f"{sweep} -o there.csv --scheduler {address}")
            assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) == 8
    assert Path("there.csv").read_text() == Path("here.csv").read_text().replace(marked, first)
    assert marked in Path("here.csv").read_text()
    assert set(pd.read_csv("there.csv")["description"]) == {"'=1+1"}, "no formula for a spreadsheet"
    monkeypatch.setattr("flock3d.analysis.sweeps.pools.CONNECT_TIMEOUT_SECONDS", 0.2)
    assert address in flock3d(f"{sweep} -o there.csv --afresh --scheduler {address}", status=2)
    assert Path("there.csv").read_text().count("\n") == 9

    before = Path("here.csv").read_text()
    causes = {"--seconds 3": "`seconds = 3.0`", "--birds 21": "count = 20", "--seeds 1": "seed=2", "--shape": "shape"}
    causes["--vary flock.noise=1"] = "columns"
    for other, cause in causes.items():
        assert cause in flock3d(f"{sweep} {other} -o here.csv", status=2)
    assert Path("here.csv").read_text() == before


def test_a_sweep_stopped_from_the_keyboard_says_what_it_has_kept(flock3d, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("flock3d.cli.sweep.progress_bar", lambda _: nullcontext(interrupt))
    assert "1 of 4 runs in r.csv" in flock3d(f"{QUICK} --vary flock.noise=1,2 --jobs 1 -o r.csv", status=130)
    assert len(pd.read_csv("r.csv")) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--vary cohesion.wieght=1,2", "cohesion.weight"),
        ("--vary cohesion.weight=0:20:3", "from 0 to 10"),
        ("--vary cohesion.weight=0:2", "START:STOP:COUNT"),
        ("--vary cohesion.weight=0:2:0.5", "COUNT"),
        ("--vary cohesion.weight=0:nan:3", "finite"),
        ("--vary seed=1,2", "--seeds"),
        ("--vary dt=0.1 --vary dt=0.2", "twice"),
        ("--vary dt=0.1 --vary goal.weight=1 --vary flock.noise=1 --vary flock.count=1", "1 to 3"),
        ("--vary goal.weight=0:1:999 --vary flock.noise=0:1:999", "100,000"),
        ("--vary dt=0.1 --last 9", "--last"),
        ("--vary dt=0.1 --plot nowhere/p.png", "no folder"),
    ],
)
def test_a_mistake_is_refused_before_any_run(flock3d, options, cause):
    assert cause in flock3d(f"{QUICK} {options} -o r.csv", status=2)
    assert not list(Path().iterdir())
