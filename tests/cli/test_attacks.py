import numpy as np
import pandas as pd
import pytest

from flock3d import load_scene, measure, sweep
from tests.helpers import fly, start

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_a_catch_removes_its_victim_for_good_and_the_log_and_the_measures_agree(flock3d):
    hunted = "boids --birds 30 --set predators.count=2 --set predators.catches=true --set predators.flee_weight=0"
    flock3d(f"run {hunted} --seconds 12 --attacks a.csv --metrics m.csv")
    sim = start({"flock.count": 30, "predators": {"count": 2, "catches": True, "flee_weight": 0}})
    while not sim.frame.attacks:
        before = sim.frame
        sim.step()
    (first, *_), hunters = sim.frame.attacks, before.predators
    gaps = np.linalg.norm(before.birds.positions - hunters.positions[hunters.ids == first.hunter], axis=1)
    assert first.victim == before.birds.ids[gaps.argmin()]
    sim.set("look.trails", 1)
    frame, log = fly(sim, 12 - sim.frame.time), pd.read_csv("a.csv")
    assert set(range(30)) - set(frame.birds.ids) == set(log.victim[log.caught])
    assert tuple(pd.read_csv("m.csv").iloc[-1][["strikes", "catches"]]) == (len(log), frame.catches)
    sim.set("cohesion.weight", 2)
    assert len(sim.frame.birds) == 30 - measure(frame).catches < 29
    table = sweep(
        load_scene("boids", {"flock.count": 30, "predators": {"count": 2, "flee_weight": 0}}),
        {"predators.catches": [False, True]},
        seeds=1,
        seconds=12,
    )
    assert (list(table.catches), table.strikes[0] > 0) == ([0, frame.catches], True)
