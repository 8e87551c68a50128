"""`flock3d.calibrate`, with small budgets."""

import numpy as np
import pytest

import flock3d
from flock3d.analysis.calibration.trials import Trials
from tests.analysis.calibration.helpers import FEW, circling, flown, set_budget

FEW_BOIDS = flock3d.load_scene("boids", {"flock.count": 10})


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    set_budget(monkeypatch)


def calibrate(table, *arguments, **options):
    return flock3d.calibrate(flock3d.load_tracks(table), *arguments, **{"jobs": 0, **options})


def test_with_no_scene_small_slow_animals_get_a_flat_one_of_their_own_scale_that_matches(monkeypatch):
    set_budget(monkeypatch, population=12, generations=5)
    table = flown({"world.flat": True}).to_pandas()
    result = calibrate(table[["t", "id"]].assign(x=table["x"] / 100, y=table["z"] / 100))
    scene = result.scene
    assert result.matches, result.report
    assert (scene.flock.count, scene.world.flat, scene.flock.model.path) == (8, True, "fish")
    assert 0.3 < scene.world.size[0] < 1
    flight = flock3d.Simulation(scene).record(120, fps=0.5)
    assert flight.measures()["mean_speed"].mean() == pytest.approx(np.hypot(table.vx, table.vz).mean() / 100, rel=0.15)
    assert flight.to_pandas()[["x", "z"]].abs().max(axis=None) < scene.world.size[0]
    assert list(result.comparison) == ["measure", "recorded", "simulated", "tuned"]
    assert (~result.comparison["tuned"]).sum() >= 3
    assert list(result.ranges) == ["setting", "best", "low", "high"]
    for setting, best, low, high in result.ranges.itertuples(index=False):
        assert low <= best == scene.get(setting) <= high


def test_the_held_out_part_changes_the_report_and_never_the_scene(caplog):
    table = circling(rate=30)
    changed = table.copy()
    changed.loc[table["t"].between(3, 9, inclusive="neither"), ["x", "y"]] *= 3
    plain, doctored = calibrate(table), calibrate(changed)
    assert plain.scene.model_copy(update={"description": ""}) == doctored.scene.model_copy(update={"description": ""})
    assert doctored.comparison["simulated"].equals(plain.comparison["simulated"])
    assert doctored.comparison.set_index("measure")["recorded"]["spacing"] == pytest.approx(6)
    assert not doctored.matches
    assert "The match is poor" in doctored.report
    assert "its own two parts do not match each other in spacing and speed" in doctored.report
    assert "poor" in doctored.scene.description
    assert doctored.verdict in caplog.text


def test_the_report_flies_the_saved_settings_for_longer_with_seeds_that_tuning_never_had(monkeypatch):
    runs = []
    simulate = Trials.simulate
    monkeypatch.setattr(Trials, "simulate", lambda self, run: runs.append(run) or simulate(self, run))
    result = calibrate(circling(), seed=7)
    assert len({run.seed for run in runs}) == len(runs)
    best = dict(zip(result.ranges["setting"], result.ranges["best"], strict=True))
    assert runs[-2:] == [(best, 7, 2), (best, 8, 2)]
    assert result.scene.seed == 7


def test_a_plugins_setting_is_found_again_and_nothing_else_changes(monkeypatch):
    @flock3d.behavior
    def hurry(bird, push: float = 0.0):
        return push * bird.heading

    set_budget(monkeypatch, population=6, generations=3)
    scene = flock3d.load_scene("boids", {**FEW, "behaviors.hurry": {}})
    result = flock3d.calibrate(flown({"behaviors.hurry.push": 4}), scene, {"behaviors.hurry.push": (-5, 12)}, jobs=0)
    ((_, best, low, high),) = result.ranges.itertuples(index=False)
    assert 2 < best < 6
    assert -1 < low <= best <= high
    assert result.scene.flock == scene.flock


def test_workers_give_the_same_answer_as_this_process(monkeypatch):
    monkeypatch.undo()
    set_budget(monkeypatch, has_short_runs=False)
    vary = {"perception.nearest": (1, 9), "cohesion.border": None}
    scene = flock3d.load_scene("boids", FEW)
    alone, shared = (calibrate(circling(), scene, vary, jobs=jobs) for jobs in (0, 2))
    assert (alone.scene, alone.report) == (shared.scene, shared.report)


def test_settings_that_cannot_fly_are_passed_over_and_counted():
    result = calibrate(circling(), FEW_BOIDS, {"flock.min_speed": (5, 20)})
    assert result.scene.flock.min_speed <= 13
    assert "runs failed, and were passed over" in result.report


def one_after_another():
    table = circling(count=2)
    return table.assign(t=table["t"] + 13 * table["id"])


@pytest.mark.parametrize(
    ("table", "arguments", "cause"),
    [
        (circling(count=1), (), "at least 2 animals"),
        (circling(seconds=1.5, rate=60), (), "at least 40 times and 2 s"),
        (circling(seconds=6, rate=5), (), "with 31 times"),
        (circling(rate=1, seconds=50).rename(columns={"t": "frame"}), (), "give the frame rate"),
        (circling(rate=0.05, seconds=1000), (), "at least every 10 s"),
        (one_after_another(), (), "at least 2 together"),
        (circling(gap=0), (), "share their positions"),
        (circling(speed=0.001), (), "give a scale"),
        (circling(), (FEW_BOIDS, {"flock.nois": (0, 1)}), "flock.noise"),
        (circling(), (FEW_BOIDS, {"flock.noise": 1}), "needs a range"),
        (circling(), (FEW_BOIDS, {"flock.noise": (0, 99)}), "from 0 to 10"),
        (circling(), (FEW_BOIDS, {"look.trails": (0, 1)}), "no setting of the flight"),
        (circling(), (FEW_BOIDS, ["perception.nearest"]), "has no effect"),
        (circling(), (FEW_BOIDS, {"flock.min_speed": (20, 30)}), "every run failed"),
    ],
)
def test_what_cannot_be_calibrated_is_refused_with_what_is_needed(table, arguments, cause):
    with pytest.raises(flock3d.Flock3DError, match=cause):
        calibrate(table, *arguments)
