import numpy as np
import pandas as pd

import flock3d
from flock3d.analysis.calibration import search, trials

FEW = {"flock.count": 8, "perception.neighbors": "nearest"}  # all heed each other, and so keep together


def circling(count=6, seconds=12, rate=10, speed=8.0, radius=20.0, gap=2.0, noise=0.0):
    """A flat table of animals in a rigid row along x, `gap` apart, that goes round a circle."""
    times = np.arange(round(seconds * rate) + 1) / rate
    t, id = (each.ravel() for each in np.meshgrid(times, np.arange(count)))
    jitter = noise * np.random.default_rng(0).standard_normal((2, len(t)))
    x = radius * np.cos(speed / radius * t) + gap * id + jitter[0]
    return pd.DataFrame({"t": t, "id": id, "x": x, "y": radius * np.sin(speed / radius * t) + jitter[1]})


def flown(changes=None, seconds=40):
    """Tracks of a few boids in their box."""
    sim = flock3d.Simulation(flock3d.load_scene("boids", {**FEW, "seed": 999, **(changes or {})}))
    sim.step(300)
    return sim.record(seconds, fps=5)


def set_budget(monkeypatch, population=5, generations=1, has_short_runs=True):
    """Short runs reach only this process, and not workers."""
    budget = search.Budget(population, generations, finalists=2, playoff_seeds=1, fresh_seeds=2, fresh_length=2)
    monkeypatch.setattr(search.Budget, "for_axes", lambda _: budget)
    if has_short_runs:
        monkeypatch.setattr(trials, "TIMESCALES_PER_RUN", 100)
        monkeypatch.setattr(trials, "MOMENTS_PER_RUN", (6, 6))
