"""Two standard models: Vicsek et al. (1995), and the informed individuals of Couzin et al. (2005)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

import flock3d
from flock3d.analysis.measures.table import MEASURES
from flock3d.analysis.plots import format_axes
from flock3d.analysis.sweeps.plots import plot_mean_and_deviation
from scripts.validation.figures import saved_plot
from scripts.validation.markdown import mark_miss, mean_and_deviation, table
from scripts.validation.trials import Trial, parallel_map, run_trials

NOISES = (0.0, 1.0, 2.0, 3.0, 3.5, 4.0, 5.0)  # radians
VICSEK_STEPS = 2000  # the second half is measured
VICSEK_DT = 0.05  # s, as in the scene
REFERENCE_LABEL = "ten plain lines"

GROUP_SIZES = (30, 100)
INFORMED_SHARES = (0.0, 0.03, 0.1, 0.2, 0.5)
TRAVEL_WINDOW = (100.0, 125.0)  # s


def reference_vicsek(job: tuple[float, int]) -> float:
    """The mean polarization for a noise and a seed. It follows the model's description, and uses none of flock3d."""
    noise, seed = job
    rng = np.random.default_rng(seed)
    positions = rng.uniform(0, 10, (400, 2))
    angles = rng.uniform(-np.pi, np.pi, 400)
    polarizations = []
    for _ in range(VICSEK_STEPS):
        i, j = scipy.spatial.KDTree(positions, boxsize=10).query_pairs(1, output_type="ndarray").T
        sums = [u + np.bincount(i, u[j], 400) + np.bincount(j, u[i], 400) for u in (np.sin(angles), np.cos(angles))]
        angles = np.arctan2(*sums) + rng.uniform(-noise / 2, noise / 2, 400)
        positions = (positions + 0.03 * np.column_stack([np.cos(angles), np.sin(angles)])) % 10
        polarizations.append(abs(np.exp(1j * angles).mean()))
    return float(np.mean(polarizations[VICSEK_STEPS // 2 :]))


def informed_accuracy(job: tuple[int, float, int]) -> float:
    """1 if the group travels exactly the way that the informed birds prefer, and 0.5 on average for a random way."""
    size, share, seed = job
    informed = round(size * share)
    changes = {"flock.count": size - informed, "species.informed.count": informed, "seed": seed}
    sim = flock3d.Simulation(flock3d.load_scene("informed", changes))
    centers = []
    for time in TRAVEL_WINDOW:
        sim.step(round((time - sim.frame.time) / sim.scene.dt))
        centers.append(sim.frame.of_flocks("positions").mean(axis=0))
    travel = centers[1] - centers[0]
    return float(1 - np.arccos(travel[0] / np.linalg.norm(travel)) / np.pi)


def section(seeds: Sequence[int], folder: Path) -> str:
    window = (VICSEK_STEPS / 2 * VICSEK_DT, VICSEK_STEPS * VICSEK_DT)
    trials = [Trial("vicsek", {"vicsek.noise": noise}, [window], samples=200) for noise in NOISES]
    ours = run_trials(trials, seeds)["polarization"]
    vicsek_jobs = [(noise, seed) for noise in NOISES for seed in seeds]
    reference = np.reshape(parallel_map(reference_vicsek, vicsek_jobs), (len(NOISES), -1))
    informed_jobs = [(size, share, seed) for size in GROUP_SIZES for share in INFORMED_SHARES for seed in seeds]
    accuracies = np.reshape(
        parallel_map(informed_accuracy, informed_jobs), (len(GROUP_SIZES), len(INFORMED_SHARES), -1)
    )

    with saved_plot(folder / "models.png", 2, size=(4.2, 2.9)) as (left, right):
        plot_mean_and_deviation(left, NOISES, ours, "flock3d")
        plot_mean_and_deviation(left, NOISES, reference, REFERENCE_LABEL)
        format_axes(left, "Vicsek's noise η, radians", MEASURES["polarization"])
        for size, values in zip(GROUP_SIZES, accuracies, strict=True):
            plot_mean_and_deviation(right, INFORMED_SHARES, values, f"{size} birds")
        right.set(xlabel="share that is informed", ylabel="accuracy", ylim=(0, 1.05))
        right.legend()
    return f"""\
{_vicsek_section(ours, reference)}
{_informed_section(accuracies)}
![Vicsek's order against noise, and accuracy against the informed share]({folder.name}/models.png)
"""


def _vicsek_section(ours: NDArray[Any], reference: NDArray[Any]) -> str:
    """Both polarizations are (noises, seeds)."""
    standard_errors = np.sqrt((ours.var(axis=1, ddof=1) + reference.var(axis=1, ddof=1)) / ours.shape[1])
    matches = np.abs(ours.mean(axis=1) - reference.mean(axis=1)) <= np.maximum(3 * standard_errors, 0.01)
    our_cells = [
        mark_miss(mean_and_deviation(values), unless=match) for values, match in zip(ours, matches, strict=True)
    ]
    rows = [["flock3d", *our_cells], [REFERENCE_LABEL, *map(mean_and_deviation, reference)]]
    return f"""\
## Vicsek's transition

The scene `vicsek` is the model of Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995): 400 birds in a wrapped square of
side 10, with a radius of 1 and a move of 0.03 a step. They report that order falls from 1 toward 0 as the noise η goes
from 0 to 5. The table has the polarization over the last {VICSEK_STEPS // 2:,} of {VICSEK_STEPS:,} steps,
beside that of an independent implementation in about ten lines of numpy. The two match if they are within three
standard errors, or 0.01. **Nothing was tuned.**

{table(["η", *(f"{noise:g}" for noise in NOISES)], rows)}
"""


def _informed_section(accuracies: NDArray[Any]) -> str:
    """`accuracies` is (group sizes, informed shares, seeds)."""
    rows = [
        [f"{size} birds", *map(mean_and_deviation, values)]
        for size, values in zip(GROUP_SIZES, accuracies, strict=True)
    ]
    means = accuracies.mean(axis=2)
    rises = mark_miss("It does", unless=bool((means[:, -1] > 0.9).all() and (means[:, 2] > means[:, 0]).all()))
    small, large = means[:, 1]
    comparison = mark_miss(f"{large:.2f} against {small:.2f}", unless=large > small)
    return f"""\
## Informed individuals

Couzin, Krause, Franks and Levin (2005) report that a group's accuracy rises with the share that knows the way, and
that a larger group needs a smaller share. Accuracy here is 1 - angle / 180°, for the angle between the
preferred direction and the group's travel from {TRAVEL_WINDOW[0]:g} to {TRAVEL_WINDOW[1]:g} s.
The scene `informed` is in 3D and has its own parameters, so only the trends are comparable.

{table(["informed", *(f"{share:.0%}" for share in INFORMED_SHARES)], rows)}

Accuracy should rise to over 0.9. {rises}.
At {INFORMED_SHARES[1]:.0%}, the larger group should be more accurate: {comparison}.
"""
