"""How a roll propagates through the murmuration, measured from its frames as a camera would see them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import flock3d
from flock3d.engine.vectors import dot, left_of, length
from flock3d.geometry.vectors import Scalars
from scripts.validation.markdown import compare_with_range, mean_and_deviation, table

FLOCK_SIZE = 4000
WARM_UP_SECONDS = 30.0
WAVE_SECONDS = 7  # long enough for a wave to cross the flock
MIN_ROLL = np.radians(45)  # from a bird's median bank
SCARE_RADIUS = 3.0  # m


def warmed_up(changes: dict[str, Any]) -> flock3d.Simulation:
    scene = flock3d.load_scene("murmuration", {"flock.count": FLOCK_SIZE, "predators.count": 0} | changes)
    sim = flock3d.Simulation(scene)
    sim.step(round(WARM_UP_SECONDS / sim.scene.dt))
    return sim


def roll_times(sim: flock3d.Simulation, seconds: float) -> Scalars:
    """Advance `sim`. Return the seconds after which each bird rolled furthest, (N,), or infinity if it never rolled."""
    banks = []
    for _ in range(round(seconds / sim.scene.dt)):
        sim.step()
        birds = sim.frame.birds
        banks.append(np.arctan2(dot(birds.ups.T, left_of(birds.headings.T)), birds.ups[:, 1]))
    rolls = abs(np.array(banks) - np.median(banks, axis=0))
    return np.where(rolls.max(axis=0) > MIN_ROLL, (rolls.argmax(axis=0) + 1) * sim.scene.dt, np.inf)


def wave_speed(changes: dict[str, Any]) -> tuple[float, float]:
    """Scare the flock's tip. Return the wave's speed relative to the birds, m/s, and the share of them that rolled."""
    sim = warmed_up(changes)
    positions = sim.frame.birds.positions
    by_distance_from_center = np.argsort(length((positions - positions.mean(axis=0)).T))
    tip = positions[by_distance_from_center[-len(positions) // 100]]  # the 99th percentile, to avoid a straggler
    sim.set("scare", {"active": True, "position": tip, "radius": SCARE_RADIUS})
    sim.step()
    sim.set("scare.active", False)
    times = roll_times(sim, WAVE_SECONDS)
    distances = length((positions - tip).T)
    has_rolled = np.isfinite(times)
    seconds_per_metre = np.polyfit(distances[has_rolled], times[has_rolled], 1)[0]
    return float(1 / seconds_per_metre), float(has_rolled.mean())


def section(seeds: Sequence[int]) -> str:
    delay = flock3d.load_scene("murmuration").perception.delay
    speeds, rolled_shares = np.transpose([wave_speed({"seed": seed}) for seed in seeds])
    slower_speeds, _ = np.transpose([wave_speed({"seed": seed, "perception.delay": 1.3 * delay}) for seed in seeds])
    rows = [
        ["wave's speed, m/s", "13.4; 10 to 17 here", compare_with_range(speeds, 10, 17, 1)],
        ["the same, with reactions 1.3 times as slow", "", mean_and_deviation(slower_speeds, 1)],
        ["share of the birds that roll", "", mean_and_deviation(rolled_shares)],
    ]
    return f"""\
### Waves

Procaccini et al. (2011) timed the dark bands that travel away from a falcon. Here {FLOCK_SIZE:,} birds fly for
{WARM_UP_SECONDS:.0f} s. A scare then touches the flock's tip, and the time of each bird's largest roll is
fitted against its distance from there.

{table(["figure", "reported", "ours"], rows)}

The wave's speed is not a setting: a wave advances by a few birds in each reaction time. The reaction time
of {delay:g} s was chosen to give that speed, so it is **a fit**.
"""
