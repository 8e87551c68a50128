"""Timing `Simulation.step` beside the baselines. Each function yields the lines of a Markdown table."""

import copy
import re
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.spatial import KDTree

from benchmarks import flocks
from benchmarks.baselines import c_step, scipy_step
from benchmarks.flocks import NEAREST, RADIUS
from flock3d import Flock3DError, Simulation
from flock3d.app.doctor import gpu_trial
from flock3d.geometry.vectors import Rows
from flock3d.graphics.context import headless_context
from flock3d.sim.step import steps_between_sorts

SECONDS = 4.0  # for each comparison, given enough rounds
ROUNDS = (5, 40)
MOST_FOR_NUMPY = 10_000  # birds; beyond that the reference takes seconds a step
MOST_PAIRS = 4e7  # beyond which scipy's list of pairs is too large to try


def race(contenders: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Median milliseconds. They take turns, so that a busy spell on the machine slows them all alike.

    One that returns a whole number has done its work so many times.
    """
    times: dict[str, list[float]] = {name: [] for name in contenders}
    began = time.perf_counter()
    for done in range(ROUNDS[1] + 1):
        if done > ROUNDS[0] and time.perf_counter() - began > SECONDS:
            break
        for name, contender in contenders.items():
            start = time.perf_counter()
            repeats = contender()
            times[name].append(1000 * (time.perf_counter() - start) / (repeats if type(repeats) is int else 1))
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}


def per_step(sim: Simulation) -> Callable[[], int]:
    """A contender that takes the steps from one sorting of the birds to the next, since a median would miss those.

    It takes the same ones each time, so that a spread flock stays as spread as the baselines' birds.
    """
    sim.step()
    steps = steps_between_sorts(sim.scene.dt)

    def take_steps() -> int:
        copy.copy(sim).step(steps)
        return steps

    return take_steps


def in_a_row(baseline: Callable[[], object], count: int) -> Callable[[], int]:
    """So that a baseline's caches are as warm as the step's."""

    def repeat() -> int:
        for _ in range(count):
            baseline()
        return count

    return repeat


def row(*cells: object) -> str:
    def shown(cell: object) -> str:
        if isinstance(cell, float):
            return "" if np.isnan(cell) else f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}"
        return f"{cell:,}" if isinstance(cell, int) else str(cell)

    return "| " + " | ".join(map(shown, cells)) + " |"


def head(*titles: str) -> str:
    return row(*titles) + "\n" + row(*["---"] * len(titles))


def against_baselines(counts: list[int], largest_flown: int) -> Iterator[str]:
    yield head(
        "birds",
        "flock",
        "neighbours",
        "step",
        "scipy",
        "C",
        "numpy engine",
        "scipy / step",
        "step / C",
    )
    for count in counts:
        for arrangement in [each for each in flocks.NEIGHBORS if each != "flown" or count <= largest_flown]:
            sim = flocks.boids(count, arrangement)
            birds = _arrays(sim)
            neighbors = float(KDTree(birds[0]).query_ball_point(birds[0][:1000], RADIUS, return_length=True).mean() - 1)
            contenders: dict[str, Callable[[], object]] = {"step": per_step(sim)}
            if c_step.compiled():
                contenders["C"] = in_a_row(partial(c_step.within_radius, *birds, RADIUS), 15 if count < 1e6 else 3)
            if count * neighbors < MOST_PAIRS:
                contenders["scipy"] = partial(scipy_step.within_radius, *birds, RADIUS)
            if count <= MOST_FOR_NUMPY:
                contenders["numpy"] = Simulation(sim.scene.model_copy(update={"engine": "numpy"})).step
            times = dict.fromkeys(("scipy", "C", "numpy"), float("nan")) | race(contenders)
            step, scipy, c, numpy = (times[name] for name in ("step", "scipy", "C", "numpy"))
            yield row(count, arrangement, round(neighbors), step, scipy, c, numpy, scipy / step, step / c)


def nearest(counts: list[int]) -> Iterator[str]:
    yield head("birds", "step, 7 nearest outside a 90° cone", "scipy, plain 7 nearest", "scipy / step")
    for count in counts:
        sim = flocks.boids(count, changes=NEAREST)
        step, scipy = race(
            {"step": per_step(sim), "scipy": partial(scipy_step.nearest, *_arrays(sim), RADIUS)}
        ).values()
        yield row(count, step, scipy, scipy / step)


def special_cases(counts: list[int]) -> Iterator[str]:
    yield head("birds", "case", "step", "time / plain", "memory / plain")
    for count in counts:
        groups, folder = [], TemporaryDirectory()
        for case, sim in (
            ("predators, a full tree, 20 obstacles", flocks.busy_boids(count)),
            ("a mesh of 100,000 triangles", flocks.round_a_mesh(count, Path(folder.name))),
        ):
            sim.step(240)
            groups.append({"plain": Simulation(flocks.boids(count).scene, *_arrays(sim)), case: sim})
        groups.append(
            {
                "plain": flocks.boids(count),
                "four species that join": flocks.four_species(count),
                "a user's copy of the three rules": flocks.own_rules(count),
            }
        )
        groups.append({case: flocks.awkward(count, case) for case in ("plain", "far bird", "tiny radius")})
        for sims in groups:
            times = race({case: per_step(sim) for case, sim in sims.items()})
            peaks = {case: _peak_bytes(sim) for case, sim in sims.items()}
            for case in list(sims)[1:]:
                yield row(count, case, times[case], times[case] / times["plain"], peaks[case] / peaks["plain"])


def scaling(small: int, large: int) -> Iterator[str]:
    times = race({"few": per_step(flocks.boids(small)), "many": per_step(flocks.boids(large))})
    # Linux's own figure for a fresh process; getrusage would count what this one held when it forked.
    program = f"from benchmarks import flocks; flocks.boids({large}).step(15); print(open('/proc/self/status').read())"
    status = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    peak = re.search(r"VmHWM:\s*(\d+)", status)
    yield head(f"time a bird, {large:,} / {small:,}", f"peak memory at {large:,}, MB")
    yield row(times["many"] / large / (times["few"] / small), round(int(peak[1]) * 1.024e-3) if peak else "")


def murmuration(count: int) -> Iterator[str]:
    sim = flocks.murmuration(count)
    (step,) = race({"step": per_step(sim)}).values()
    yield head("murmuration, after a minute", "step", "dt", "share of real time")
    yield row(count, step, 1000 * sim.scene.dt, 1000 * sim.scene.dt / step)


def on_the_gpu(counts: list[int]) -> Iterator[str]:
    gl = headless_context()
    yield f"On {gl.info['GL_RENDERER']}:\n"
    yield head("starlings at 1080p", "frames a second", "dispatches a step", "bytes sent", "bytes fetched", "table, MB")
    for count in counts:
        try:
            found = gpu_trial.rates(gl, count)
            yield row(
                count, found.pictures, found.dispatches, round(found.sent), round(found.fetched), found.table / 1e6
            )
        except Flock3DError as error:
            yield row(count, str(error), *[""] * 4)


def against_mesa(count: int) -> Iterator[str]:
    if not find_spec("mesa"):
        yield "Mesa is not installed."
        return
    from mesa.examples.basic.boid_flockers.model import BoidFlockers

    side = RADIUS * (count * np.pi / 30) ** 0.5
    model = BoidFlockers(population_size=count, width=side, height=side, vision=RADIUS, separation=RADIUS / 3)
    step, mesa = race({"step": flocks.boids(count).step, "mesa": model.step}).values()
    yield head("birds", "step", "Mesa's boid example, in 2D with 30 neighbours", "Mesa / step")
    yield row(count, step, mesa, mesa / step)


def _arrays(sim: Simulation) -> tuple[Rows, Rows]:
    return np.ascontiguousarray(sim.frame.birds.positions), np.ascontiguousarray(sim.frame.birds.velocities)


def _peak_bytes(sim: Simulation) -> int:
    tracemalloc.start()
    sim.step()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
