"""Timing several functions against each other on a noisy machine."""

import copy
import statistics
import time
from collections.abc import Callable

from flock3d import Simulation
from flock3d.sim.updaters.sorting import steps_between_sorts

TARGET_SECONDS = 4.0  # for one comparison
MIN_ROUNDS = 5
MAX_ROUNDS = 40

# A function to time. If it returns an int, it has repeated its work so many times.
Contender = Callable[[], object]


def time_interleaved(contenders: dict[str, Contender]) -> dict[str, float]:
    """Each contender's median time, in ms. They take turns, so that a busy spell on the machine slows them all alike.

    The first round only warms up.
    """
    times: dict[str, list[float]] = {name: [] for name in contenders}
    began = time.perf_counter()
    for rounds in range(MAX_ROUNDS + 1):
        if rounds > MIN_ROUNDS and time.perf_counter() - began > TARGET_SECONDS:
            break
        for name, contender in contenders.items():
            start = time.perf_counter()
            result = contender()
            seconds = time.perf_counter() - start
            repeats = result if type(result) is int else 1
            times[name].append(1000 * seconds / repeats)
    return {name: statistics.median(samples[1:]) for name, samples in times.items()}


def per_step(sim: Simulation) -> Contender:
    """Times all the steps from one sort of the birds to the next, since the median of single steps would miss the sort.

    Every round repeats the same steps, so that a spread flock stays as spread as the baselines' birds.
    """
    sim.step()
    steps = steps_between_sorts(sim.scene.dt)

    def take_steps() -> int:
        copy.copy(sim).step(steps)
        return steps

    return take_steps


def repeated(baseline: Callable[[], object], count: int) -> Contender:
    """Times several calls in a row, so that a baseline's caches are as warm as the step's."""

    def repeat() -> int:
        for _ in range(count):
            baseline()
        return count

    return repeat
