"""Every behaviour asks the same of a bird in every engine, and a step moves the birds alike."""

import copy
from dataclasses import replace

import numpy as np
import pytest

from flock3d.behaviors.registry import registered, registered_behaviors
from flock3d.core.lookup import all_settings
from flock3d.engine import trace
from flock3d.sim.advance import advance
from flock3d.sim.plan import Variant
from tests.helpers import GPU, RELEASED_MEADOW, fly, start

BUILT_IN = [each.name for each in registered_behaviors() if each.is_built_in]
BUSY = {"flock.count": 90, "dt": 0.05, "perching": {"stop_mode": True, "min_rest": 0.5, "takeoff_rate": 1}}
SCARE = {"active": True, "position": [0, 10, 0], "direction": [1, 0, 0]}
PIGEONS_AND_CAR = [{"path": "square", "perches": 40}, {"path": "car", "startle": 4}]
CASES = [
    (
        RELEASED_MEADOW,
        BUSY | {"predators.count": 3, "scare": SCARE, "obstacles": [{}, {"shape": "pillar", "center": [9, 0, 9]}]},
    ),
    ("hunt", {"flock.count": 40, "dt": 0.1, "flock.variation": 0.2, "perception.neighbors": "nearest"}),
    ("leader", {"flock.count": 400, "dt": 0.05, "world.boundary": "wrap", "perception.blind_angle": 100}),
    ("school", {"flock.count": 60, "dt": 0.05}),
    (
        "control",
        {"flock.count": 60, "dt": 0.05, "world.size": [20, 9, 20], "obstacles": [{"center": [0, 4, 0], "radius": 11}]},
    ),
    ("murmuration", {"flock.count": 150, "aerodynamics.wind": [2, 0, 1], "predators.flee_radius": 200}),
    ("vicsek", {"flock.count": 80, "flock.max_turn_rate": 400, "vicsek.noise": 2}),
    ("tower", BUSY | {"goal.weight": 4}),
    ("boids", {"flock.count": 40, "dt": 0.05, "start.perched": True, "meshes": PIGEONS_AND_CAR}),
    ("skywriting", {"flock.count": 60, "formation.weight": 0.5}),
    ("torus", {"flock.count": 40}),
    ("boids", {"flock.count": 30, "dt": 0.05, "marks": [{"time": 3.5}, {"time": 7, "position": [15, 10, 5]}]}),
    ("notebook", {"dt": 0.05, "events": [{"time": 4, "set": {"perching.stop_mode": True}}]}),
]


@pytest.mark.parametrize("engine", ["numba", GPU])
def test_every_behaviour_does_what_it_does_in_numpy(engine):
    acted = set()
    for scene, changes in CASES:
        sim = start(changes | {"engine": engine}, scene)
        for _ in range(4):
            fly(sim, 1)
            fast, plain = copy.copy(sim), copy.copy(sim)
            plain.set("engine", "numpy")
            fast.step(), plain.step()
            for name in sim.frame.species:
                ours, theirs = (each._run.population.birds(name) for each in (fast, plain))
                for column in ours:
                    np.testing.assert_allclose(
                        ours[column], theirs[column], rtol=1e-4, atol=2e-3, err_msg=f"{scene} {column}"
                    )
            acted |= behaviours_that_act(sim, besides=acted)
    assert acted == set(BUILT_IN)


def behaviours_that_act(sim, besides):
    """Those without which the next step would be another."""
    run = sim._run

    def table_without(left_out):
        variant = Variant(lambda: [each for each in registered_behaviors() if each not in left_out])
        return advance(replace(run, variant=variant, plan=None)).population.table.data

    whole = table_without([])
    present = run.plan.rules if run.plan else [registered()["return_to_perch"]]
    untried = [each for each in present if each.name in BUILT_IN and each.name not in besides]
    return {each.name for each in untried if table_without([each]).tobytes() != whole.tobytes()}


def test_no_slider_compiles_but_to_switch_a_behaviour_on_for_the_first_time(monkeypatch):
    things = {"obstacles": [{}], "meshes": [{}], "marks": [{"time": 60, "position": [12, 18, -12]}]}
    sim = start({"flock.count": 30, "roost.weight": 1} | things, "meadow")
    sim.step()  # marks are refused only before the first step
    late = copy.copy(sim)
    late.set({"perception.delay": 0.1, "turn_copying.weight": 0.5})
    late.step()
    late.set("perception.delay", 0)
    late.step()
    startled = copy.copy(sim)
    startled.set("meshes.0.startle", 1)
    startled.step()
    monkeypatch.setattr(trace, "_Tracer", lambda _: pytest.fail("a formula was traced"))
    sliders = {
        key: each for key, each in all_settings(type(sim.scene)).items() if each.meta.slider and "poles" not in key
    }
    for key, declared in sliders.items():
        before = sim.scene.get(key)
        for value in (declared.meta.slider[0], min(declared.meta.slider[1], 40)):
            if declared.kind in ("number", "whole") and key not in (
                "predators.count",
                "flock.min_speed",
                "flock.max_speed",
            ):
                sim.set(key, value)
                sim.step()
                sim.set(key, before)
    assert len(sliders) > 50
