"""Whether a turning flock flies paths of equal radius: the murmuration, and the inertial spin model in its place."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import flock3d
from flock3d.behaviors.plugins import load_plugin
from flock3d.geometry.vectors import Rows
from scripts.validation.markdown import compare_with_range, count_misses, mean_and_deviation, table
from scripts.validation.starlings import REPORTED
from scripts.validation.trials import parallel_map
from scripts.validation.waves import FLOCK_SIZE, WARM_UP_SECONDS, warmed_up

PLUGIN = Path(__file__).parents[2] / "examples" / "inertial_spin.py"
TURN_ANGLE = np.pi / 2
EQUAL_RADIUS_TOLERANCE = 0.5  # halfway from equal-radius paths to parallel paths

SPEED = 11  # m/s, the scene's cruise speed
COUPLING, INERTIA, TEMPERATURE = 30, 2, 1
# With a friction equal to the speed, a steady force turns a bird as fast as the same acceleration would.
INERTIAL_SPIN = {
    "flock.flight": "inertial_spin",
    "integrators.inertial_spin": {"inertia": INERTIA, "friction": SPEED},
    "behaviors.imitation": {"coupling": COUPLING, "nearest": 7},
    "alignment.enabled": False,
    "turn_copying.weight": 0,
    "perception.delay": 0,
    "dt": 1 / 60,
}
MODELS: dict[str, dict[str, Any]] = {
    "`murmuration`": {},
    "the same, at a constant speed": {"flock.min_speed": SPEED, "flock.max_speed": SPEED},
    "inertial spin, at a temperature of 0": INERTIAL_SPIN,
    f"inertial spin, at a temperature of {TEMPERATURE}": INERTIAL_SPIN
    | {"integrators.inertial_spin.temperature": TEMPERATURE},
}


def turn_geometry(sim: flock3d.Simulation) -> tuple[float, float]:
    """Over a quarter turn: the slope of a bird's radius against its distance outward, and the flock's rotation / turn.

    Both are 1 for parallel paths, as when a rank of soldiers wheels, and 0 for paths of equal radius.
    """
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


def run_turn(changes: dict[str, Any]) -> tuple[float, ...]:
    """The polarization and the largest group's share as the turn begins, and then its geometry."""
    load_plugin(PLUGIN)
    sim = warmed_up(changes | {"measures.shape": True})
    metrics = flock3d.measure(sim.frame)
    return metrics.polarization, metrics.largest_share or 0.0, *turn_geometry(sim)


def section(seeds: Sequence[int]) -> str:
    results = parallel_map(run_turn, [changes | {"seed": seed} for changes in MODELS.values() for seed in seeds])
    near_zero = (-EQUAL_RADIUS_TOLERANCE, EQUAL_RADIUS_TOLERANCE)
    _, reported_order, *wild_order = REPORTED["polarization"]
    rows = [["reported", "0; within 0.5 here", "0; within 0.5 here", reported_order, ""]]
    for model, by_seed in zip(MODELS, np.reshape(results, (len(MODELS), len(seeds), -1)), strict=True):
        polarization, largest_share, slopes, rotations = by_seed.T
        geometry = [compare_with_range(each, *near_zero) for each in (slopes, rotations)]
        order = compare_with_range(polarization, wild_order[0], wild_order[1], 3)
        rows.append([model, *geometry, order, mean_and_deviation(largest_share)])
    closes = any(not count_misses("".join(row)) for row in rows if row[0].startswith("inertial spin"))
    verdict = "closes" if closes else "does not close"
    header = ["model", "radius of a bird's turn / its distance outward", "the flock's own rotation / its turn"]
    return f"""\
### Turns

Attanasi et al. (2015) found that the birds of a turning flock fly crossing paths of equal radius, so that the flock
does not rotate with its course. Here {FLOCK_SIZE:,} birds fly undisturbed for {WARM_UP_SECONDS:.0f} s, and the turn
is the next quarter turn over their roost. Both of its figures would be 1 for parallel paths.

The [inertial spin model](library.md#inertial-spin) was made to explain such turns. It takes the place of flight,
alignment, turn copying and the reaction time; the other rules stay. Its coupling of {COUPLING}, inertia of {INERTIA}
and temperature were chosen among eight sets, on another seed, for a whole flock with the wild polarization.

{table([*header, "polarization", "share in the largest group"], rows)}

**The spin model {verdict} the miss.** Its speed is constant, so the second row is its control. Our turn is a slow
wheel that the roost asks of every bird, and not one that a few birds begin, so this does not test how a turn spreads.
"""
