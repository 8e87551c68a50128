"""How a roll and a turn propagate through the murmuration, measured from its frames as a camera would see them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import flock3d
from flock3d.engine.vectors import dot, left_of, length
from flock3d.geometry.vectors import Rows, Scalars
from scripts.validation.markdown import compare_with_range, mean_and_deviation, table

FLOCK_SIZE = 4000
WARM_UP_SECONDS = 30.0
WAVE_SECONDS = 7  # long enough for a wave to cross the flock
MIN_ROLL = np.radians(45)  # from a bird's median bank
SCARE_RADIUS = 3.0  # m
TURN_ANGLE = np.pi / 2
EQUAL_RADIUS_TOLERANCE = 0.5  # halfway from equal-radius paths to parallel paths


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


def turn_geometry(changes: dict[str, Any]) -> tuple[float, float]:
    """Over a quarter turn: the slope of a bird's radius against its distance outward, and the flock's rotation / turn.

    Both are 1 for parallel paths, as when a rank of soldiers wheels, and 0 for paths of equal radius.
    """
    sim = warmed_up(changes)
    first_offsets = _horizontal_offsets(sim.frame)
    course = _horizontal(sim.frame.birds.velocities).mean()
    angles = np.zeros(len(first_offsets))
    path_lengths = np.zeros(len(first_offsets))
    while abs(angles.mean()) < TURN_ANGLE:
        velocities = _horizontal(sim.frame.birds.velocities)
        sim.step()
        angles += np.angle(_horizontal(sim.frame.birds.velocities) / velocities)
        path_lengths += abs(velocities) * sim.scene.dt

    outward = -np.sign(angles.mean()) * (first_offsets / course).imag * abs(course)
    radii = path_lengths / abs(angles)
    rotation = np.angle((_horizontal_offsets(sim.frame) * first_offsets.conj()).sum())
    return float(np.polyfit(outward, radii, 1)[0]), float(rotation / angles.mean())


def _horizontal(vectors: Rows) -> NDArray[Any]:
    """(N,): x + iz of each vector, so that a ratio's angle is a turn."""
    numbers: NDArray[Any] = vectors[:, ::2].astype(float) @ np.array([1, 1j])
    return numbers


def _horizontal_offsets(frame: flock3d.Frame) -> NDArray[Any]:
    positions = _horizontal(frame.birds.positions)
    offsets: NDArray[Any] = positions - positions.mean()
    return offsets


def section(seeds: Sequence[int]) -> str:
    delay = flock3d.load_scene("murmuration").perception.delay
    speeds, rolled_shares = np.transpose([wave_speed({"seed": seed}) for seed in seeds])
    slower_speeds, _ = np.transpose([wave_speed({"seed": seed, "perception.delay": 1.3 * delay}) for seed in seeds])
    slopes, rotations = np.transpose([turn_geometry({"seed": seed}) for seed in seeds])
    near_zero = (-EQUAL_RADIUS_TOLERANCE, EQUAL_RADIUS_TOLERANCE)
    rows = [
        ["wave's speed, m/s", "13.4; 10 to 17 here", compare_with_range(speeds, 10, 17, 1)],
        ["the same, with reactions 1.3 times as slow", "", mean_and_deviation(slower_speeds, 1)],
        ["share of the birds that roll", "", mean_and_deviation(rolled_shares)],
        [
            "radius of a bird's turn / its distance outward",
            "0; within 0.5 here",
            compare_with_range(slopes, *near_zero),
        ],
        ["the flock's own rotation / its turn", "0; within 0.5 here", compare_with_range(rotations, *near_zero)],
    ]
    return f"""\
### Waves and turns

Procaccini et al. (2011) timed the dark bands that travel away from a falcon. Attanasi et al. (2015) found that the
birds of a turning flock fly crossing paths of equal radius, so that the flock does not rotate with its course.

Here {FLOCK_SIZE:,} birds fly for {WARM_UP_SECONDS:.0f} s. A scare then touches the flock's tip, and the time of
each bird's largest roll is fitted against its distance from there. The turn is the next quarter turn of an
undisturbed flock. Both of its figures would be 1 for parallel paths.

{table(["figure", "reported", "ours"], rows)}

The wave's speed is not a setting: a wave advances by a few birds in each reaction time. The reaction time
of {delay:g} s was chosen to give that speed, so it is **a fit**. Nothing was tuned for the turn.
"""
