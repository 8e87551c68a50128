"""Two models that a tool is checked against: Vicsek's, and a few informed among many (Couzin et al. 2005)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

import flock3d
from flock3d.analysis.plots import figure, show_measure, with_spread
from flock3d.analysis.sweeps.pools import pool_of
from scripts.validation.trials import Trial, marked, over_seeds, spread, table

NOISES = (0.0, 1.0, 2.0, 3.0, 3.5, 4.0, 5.0)  # radians
STEPS = 2000  # of which the second half is measured
GROUPS, SHARES = (30, 100), (0.0, 0.03, 0.1, 0.2, 0.5)
SETTLED, FLOWN = 100.0, 125.0  # s


def plain_vicsek(job: tuple[float, int, int]) -> float:
    """The model from its description, sharing no code with flock3d."""
    noise, seed, steps = job
    random, order = np.random.default_rng(seed), []
    places, angles = random.uniform(0, 10, (400, 2)), random.uniform(-np.pi, np.pi, 400)
    for _ in range(steps):
        i, j = scipy.spatial.KDTree(places, boxsize=10).query_pairs(1, output_type="ndarray").T
        sums = [
            each + np.bincount(i, each[j], 400) + np.bincount(j, each[i], 400)
            for each in (np.sin(angles), np.cos(angles))
        ]
        angles = np.arctan2(*sums) + random.uniform(-noise / 2, noise / 2, 400)
        places = (places + 0.03 * np.column_stack([np.cos(angles), np.sin(angles)])) % 10
        order.append(abs(np.exp(1j * angles).mean()))
    return float(np.mean(order[steps // 2 :]))


def accuracy(job: tuple[int, float, int]) -> float:
    """1 if the group travels just as the informed prefer, and 0.5 on average if it goes anywhere."""
    size, share, seed = job
    informed = round(size * share)
    changes = {"flock.count": size - informed, "species.informed.count": informed, "seed": seed}
    sim, centers = flock3d.Simulation(flock3d.load_scene("informed", changes)), []
    for time in (SETTLED, FLOWN):
        sim.step(round((time - sim.frame.time) / sim.scene.dt))
        centers.append(sim.frame.of_flocks("positions").mean(axis=0))
    course = centers[1] - centers[0]
    return float(1 - np.arccos(course[0] / np.linalg.norm(course)) / np.pi)


def _each(work: Any, jobs: list[Any], seeds: int) -> NDArray[Any]:
    with pool_of() as outcomes:
        return np.reshape([float(result) for _, result in sorted(outcomes(work, jobs))], (-1, seeds))


def section(seeds: Sequence[int], folder: Path) -> str:
    span = (STEPS / 2 * 0.05, STEPS * 0.05)
    ours = over_seeds([Trial("vicsek", {"vicsek.noise": noise}, [span], 200) for noise in NOISES], seeds)[
        "polarization"
    ]
    plain = _each(plain_vicsek, [(noise, seed, STEPS) for noise in NOISES for seed in seeds], len(seeds))
    errors = np.sqrt((ours.var(axis=1, ddof=1) + plain.var(axis=1, ddof=1)) / len(seeds))
    agrees = np.abs(ours.mean(axis=1) - plain.mean(axis=1)) <= np.maximum(3 * errors, 0.01)
    jobs = [(size, share, seed) for size in GROUPS for share in SHARES for seed in seeds]
    accuracies = _each(accuracy, jobs, len(seeds)).reshape(len(GROUPS), len(SHARES), -1)
    with figure(folder / "models.png", 2, size=(4.2, 2.9)) as (left, right):
        for label, values in (("flock3d", ours), ("ten plain lines", plain)):
            with_spread(left, NOISES, values, label)
        show_measure(left, "polarization", "Vicsek's noise η, radians")
        for size, values in zip(GROUPS, accuracies, strict=True):
            with_spread(right, SHARES, values, f"{size} birds")
        right.set(xlabel="share that is informed", ylabel="accuracy", ylim=(0, 1.05))
        right.legend()
    vicsek = [
        ["flock3d", *(marked(spread(each), holds) for each, holds in zip(ours, agrees, strict=True))],
        ["ten plain lines", *map(spread, plain)],
    ]
    informed = [[f"{size} birds", *map(spread, values)] for size, values in zip(GROUPS, accuracies, strict=True)]
    means = accuracies.mean(axis=2)
    rises = marked("It does", bool((means[:, -1] > 0.9).all() and (means[:, 2] > means[:, 0]).all()))
    fewer = marked(f"{means[1, 1]:.2f} against {means[0, 1]:.2f}", means[1, 1] > means[0, 1])
    return f"""\
## Vicsek's transition

The scene `vicsek` is the model of Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995): 400 birds in a wrapped square of
side 10, with a radius of 1 and a move of 0.03 a step. They report order that falls from 1 toward 0 as the noise η goes
from 0 to 5. Here is the polarization over the last {STEPS // 2:,} of {STEPS:,} steps, beside a version in
ten lines of numpy that shares no code with ours. They match if within three standard errors, or 0.01.
**Nothing was tuned.**

{table(["η", *(f"{noise:g}" for noise in NOISES)], vicsek)}

## Informed individuals

Couzin, Krause, Franks and Levin (2005) report that a group's accuracy rises with the share that knows the way, and
that a larger group needs a smaller share. Accuracy here is 1 less the angle, over 180°, between the
preferred direction and the group's travel from {SETTLED:g} to {FLOWN:g} s.
The scene `informed` is in 3D and has its own parameters, so only the trends compare.

{table(["informed", *(f"{share:.0%}" for share in SHARES)], informed)}

Accuracy should rise to over 0.9. {rises}. At {SHARES[1]:.0%}, the larger group should be the more accurate: {fewer}.

![Vicsek's order against noise, and accuracy against the informed share]({folder.name}/models.png)
"""
