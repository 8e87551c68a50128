import csv

import numpy as np
import pandas as pd
import pytest

from tests.helpers import fly, polarization, start

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_run_writes_exactly_what_the_api_gives(flock3d, in_empty_folder):
    flock3d("run meadow --seconds 1 --fps 10 --birds 7 --seed 3 --set goal.position=1,9,2 -o t.csv --metrics m.csv")
    frame = fly(start({"flock.count": 7, "seed": 3, "goal.position": [1, 9, 2]}, "meadow"), 1)
    rows, measures = rows_of(in_empty_folder / "t.csv"), rows_of(in_empty_folder / "m.csv")
    assert ",".join(rows[0]) == "t,id,kind,state,x,y,z,vx,vy,vz,ux,uy,uz,hx,hy,hz,wing_phase,effort,settling"
    assert [float(row["t"]) for row in rows[::8]] == pytest.approx(np.linspace(0, 1, 11))
    assert [(row["kind"], row["state"]) for row in rows[-2:]] == [("bird", "flying"), ("predator", "flying")]
    written = np.array([list(row.values())[4:13] for row in rows[-8:-1]], np.float32)
    assert np.array_equal(written, np.hstack([frame.birds.positions, frame.birds.velocities, frame.birds.ups]))
    assert float(measures[-1]["polarization"]) == polarization(frame)


@pytest.mark.parametrize(("fps", "samples"), [(24, 49), (0.5, 2), (1000, 121)])
def test_run_samples_at_the_rate_asked_but_at_most_once_a_step(flock3d, in_empty_folder, fps, samples):
    flock3d(f"run boids --birds 1 --seconds 2 --fps {fps} -o t.csv")
    assert len(rows_of(in_empty_folder / "t.csv")) == samples


@pytest.mark.parametrize("start", [0.05, 0.15, 0.25, 0.3, 0.35])
@pytest.mark.parametrize("fps", [10, 30])
def test_a_run_that_starts_between_two_steps_has_each_step_once(flock3d, start, fps):
    flock3d(f"run torus --birds 2 --start {start} --seconds 1 --fps {fps} --metrics m.csv")
    times = pd.read_csv("m.csv")["t"]
    assert np.diff(times) == pytest.approx([0.1] * 10)
    assert abs(times[0] - start) < 0.0501


def test_run_measures_both_sides_of_a_comparison(flock3d):
    flock3d("run boids --birds 40 --seconds 1 --fps 1 --versus flock.count=1 --metrics m.csv --plot m.png")
    last = pd.read_csv("m.csv").iloc[-1]
    assert (last["t"], np.isnan(last["second_polarization"]), last["second_group_count"]) == (1, True, 1)
    assert last["polarization"] < 0.9
