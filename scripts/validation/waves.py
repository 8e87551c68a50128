"""How a roll and a turn pass through the murmuration, measured from its frames as a camera would."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import flock3d
from flock3d.geometry.vectors import Scalars, dot, left_of, length
from scripts.validation.trials import judged, spread, table

BIRDS = 4000
SETTLES_FOR = 30.0  # s
ROLLED = np.radians(45)  # from its usual bank
SCARE_RADIUS = 3.0  # m
TURN = np.pi / 2
EQUAL_BELOW = 0.5  # halfway to parallel paths


def settled(changes: dict[str, Any]) -> flock3d.Simulation:
    sim = flock3d.Simulation(flock3d.load_scene("murmuration", {"flock.count": BIRDS, "predators.count": 0} | changes))
    sim.step(round(SETTLES_FOR / sim.scene.dt))
    return sim


def roll_times(sim: flock3d.Simulation, seconds: float) -> Scalars:
    """Fly on, and give the seconds after which each bird was rolled furthest; infinity for one that never rolled."""
    banks = []
    for _ in range(round(seconds / sim.scene.dt)):
        sim.step()
        birds = sim.frame.birds
        banks.append(np.arctan2(dot(birds.ups.T, left_of(birds.headings.T)), birds.ups[:, 1]))
    rolls = abs(np.array(banks) - np.median(banks, axis=0))
    return np.where(rolls.max(axis=0) > ROLLED, (rolls.argmax(axis=0) + 1) * sim.scene.dt, np.inf)


def wave_speed(changes: dict[str, Any]) -> tuple[float, float]:
    """After a scare at the flock's tip: m/s against the birds, and the share of them that rolled."""
    sim = settled(changes)
    places = sim.frame.birds.positions
    tip = places[np.argsort(length((places - places.mean(axis=0)).T))[-len(places) // 100]]
    sim.set("scare", {"active": True, "position": tip, "radius": SCARE_RADIUS})
    sim.step()
    sim.set("scare.active", False)
    times, distances = roll_times(sim, 7), length((places - tip).T)
    rolled = np.isfinite(times)
    return float(1 / np.polyfit(distances[rolled], times[rolled], 1)[0]), float(rolled.mean())


def turn(changes: dict[str, Any]) -> tuple[float, float]:
    """Over a quarter turn: the slope of a bird's radius against its place across the flock, and the flock's rotation.

    Both are 1 for parallel paths, as of a wheeling rank of soldiers, and 0 for equal paths side by side.
    """
    sim = settled(changes)

    def level(name: str) -> Any:
        """As complex numbers."""
        return getattr(sim.frame.birds, name)[:, ::2].astype(float) @ np.array([1, 1j])

    first, course = level("positions") - level("positions").mean(), level("velocities").mean()
    turned, flown = np.zeros((2, len(first)))
    while abs(turned.mean()) < TURN:
        before = level("velocities")
        sim.step()
        turned += np.angle(level("velocities") / before)
        flown += abs(before) * sim.scene.dt
    last = level("positions") - level("positions").mean()
    outward = -np.sign(turned.mean()) * (first / course).imag * abs(course)
    radii = flown / abs(turned)
    return float(np.polyfit(outward, radii, 1)[0]), float(np.angle((last * first.conj()).sum()) / turned.mean())


def section(seeds: Sequence[int]) -> str:
    delay = flock3d.load_scene("murmuration").perception.delay
    speeds, reached = np.transpose([wave_speed({"seed": seed}) for seed in seeds])
    slower, _ = np.transpose([wave_speed({"seed": seed, "perception.delay": 1.3 * delay}) for seed in seeds])
    slopes, rotations = np.transpose([turn({"seed": seed}) for seed in seeds])
    equal = (-EQUAL_BELOW, EQUAL_BELOW)
    rows = [
        ["wave's speed, m/s", "13.4; 10 to 17 here", judged(speeds, 10, 17, 1)],
        ["the same, with reactions 1.3 times as slow", "", spread(slower, 1)],
        ["share of the birds that roll", "", spread(reached)],
        ["radius of a bird's turn / its distance outward", "0; within 0.5 here", judged(slopes, *equal)],
        ["the flock's own rotation / its turn", "0; within 0.5 here", judged(rotations, *equal)],
    ]
    return f"""\
### Waves and turns

Procaccini et al. (2011) timed the dark bands that run away from a falcon. Attanasi et al. (2015) found that the birds
of a turning flock fly paths of equal radius, which cross, so that the flock does not swing round with its course.

Here {BIRDS:,} birds fly for {SETTLES_FOR:.0f} s. A scare then touches the flock's tip, and the time at which
each bird is rolled furthest is fitted against its distance from there. The turn is the next quarter turn of an
undisturbed flock. Both of its figures would be 1 for parallel paths.

{table(["figure", "reported", "ours"], rows)}

The wave's speed is no setting: it is a few birds' spacing in each reaction time. The reaction time of {delay:g} s was
chosen with that speed in view, so it is **a fit**. Nothing was tuned to the turn.
"""
