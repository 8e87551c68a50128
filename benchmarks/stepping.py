"""Timing `Simulation.step` beside the baselines. Each function yields the lines of a Markdown table."""

import copy
import re
import subprocess
import sys
import tracemalloc
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.spatial import KDTree

from benchmarks import flocks
from benchmarks.baselines import c_step, scipy_step
from benchmarks.flocks import NEAREST, RADIUS
from benchmarks.markdown import table_header, table_row
from benchmarks.timing import Contender, per_step, repeated, time_interleaved
from flock3d import Flock3DError, Simulation, load_scene
from flock3d.app.doctor import gpu_trial
from flock3d.geometry.vectors import Rows
from flock3d.graphics.context import headless_context

MAX_NUMPY_BIRDS = 10_000  # beyond this the numpy engine takes seconds a step
MAX_SCIPY_PAIRS = 4e7  # beyond this scipy's list of pairs is too large


def against_baselines(counts: list[int], largest_flown: int) -> Iterator[str]:
    yield table_header(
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
        for arrangement in flocks.NEIGHBORS:
            if arrangement == "flown" and count > largest_flown:
                continue
            sim = flocks.boids(count, arrangement)
            birds = _positions_and_velocities(sim)
            neighbors = _mean_neighbors(birds[0])
            contenders: dict[str, Contender] = {"step": per_step(sim)}
            if c_step.compiled():
                contenders["C"] = repeated(partial(c_step.within_radius, *birds, RADIUS), 15 if count < 1e6 else 3)
            if count * neighbors < MAX_SCIPY_PAIRS:
                contenders["scipy"] = partial(scipy_step.within_radius, *birds, RADIUS)
            if count <= MAX_NUMPY_BIRDS:
                contenders["numpy"] = Simulation(sim.scene.model_copy(update={"engine": "numpy"})).step
            times = dict.fromkeys(("scipy", "C", "numpy"), float("nan")) | time_interleaved(contenders)
            step, scipy, c, numpy = (times[name] for name in ("step", "scipy", "C", "numpy"))
            yield table_row(count, arrangement, round(neighbors), step, scipy, c, numpy, scipy / step, step / c)


def small_flocks(counts: list[int]) -> Iterator[str]:
    yield table_header("birds", "a step of `step(300)`, µs", "`step()`, µs", "scipy, µs")
    for count in counts:
        sim = Simulation(load_scene("boids", {"flock.count": count}))
        sim.step()
        contenders: dict[str, Contender] = {
            "at once": partial(_take_steps, sim, 1, 300),
            "singly": partial(_take_steps, sim, 300, 1),
            "scipy": repeated(partial(scipy_step.within_radius, *_positions_and_velocities(sim), RADIUS), 30),
        }
        yield table_row(count, *(1000 * time for time in time_interleaved(contenders).values()))


def _take_steps(start: Simulation, calls: int, steps: int) -> int:
    sim = copy.copy(start)
    for _ in range(calls):
        sim.step(steps)
    return calls * steps


def nearest(counts: list[int]) -> Iterator[str]:
    yield table_header("birds", "step, 7 nearest outside a 90° cone", "scipy, plain 7 nearest", "scipy / step")
    for count in counts:
        sim = flocks.boids(count, changes=NEAREST)
        baseline = partial(scipy_step.nearest, *_positions_and_velocities(sim), RADIUS)
        step, scipy = time_interleaved({"step": per_step(sim), "scipy": baseline}).values()
        yield table_row(count, step, scipy, scipy / step)


def special_cases(counts: list[int]) -> Iterator[str]:
    yield table_header("birds", "case", "step", "time / plain", "memory / plain")
    for count in counts:
        comparisons = []  # in each, the other cases are compared with "plain"
        folder = TemporaryDirectory()
        for case, sim in (
            ("predators, a full tree, 20 obstacles", flocks.busy_boids(count)),
            ("a mesh of 100,000 triangles", flocks.around_a_mesh(count, Path(folder.name))),
        ):
            sim.step(240)  # the plain flock then starts from the same birds
            comparisons.append(
                {"plain": Simulation(flocks.boids(count).scene, *_positions_and_velocities(sim)), case: sim}
            )
        comparisons.append(
            {
                "plain": flocks.boids(count),
                "four species that join": flocks.four_species(count),
                "a user's copy of the three rules": flocks.own_rules(count),
            }
        )
        comparisons.append(
            {
                "plain": flocks.boids(count, changes={"flock.flight": "newtonian"}),
                "a user's copy of `newtonian`": flocks.with_own_rule(count, {"flock.flight": "own_newtonian"}),
            }
        )
        with_turnover = flocks.with_own_rule(count, {"behaviors.turnover": {}})
        with_turnover.step(15)  # in which it makes room for the children
        comparisons.append({"plain": flocks.boids(count), "1% born and 1% dying at each step": with_turnover})
        comparisons.append({case: flocks.edge_case(count, case) for case in ("plain", "far bird", "tiny radius")})
        for sims in comparisons:
            times = time_interleaved({case: per_step(sim) for case, sim in sims.items()})
            peaks = {case: _peak_bytes(sim) for case, sim in sims.items()}
            for case in list(sims)[1:]:
                yield table_row(count, case, times[case], times[case] / times["plain"], peaks[case] / peaks["plain"])


def scaling(small: int, large: int) -> Iterator[str]:
    times = time_interleaved({"few": per_step(flocks.boids(small)), "many": per_step(flocks.boids(large))})
    # Linux's peak for a fresh process. getrusage would include what this one held when it forked.
    program = f"from benchmarks import flocks; flocks.boids({large}).step(15); print(open('/proc/self/status').read())"
    status = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    peak = re.search(r"VmHWM:\s*(\d+)", status)
    yield table_header(f"time a bird, {large:,} / {small:,}", f"peak memory at {large:,}, MB")
    megabytes = round(int(peak[1]) * 1024 / 1e6) if peak else ""
    yield table_row(times["many"] / large / (times["few"] / small), megabytes)


def murmuration(count: int) -> Iterator[str]:
    sim = flocks.murmuration(count)
    (step,) = time_interleaved({"step": per_step(sim)}).values()
    yield table_header("murmuration, after a minute", "step", "dt", "share of real time")
    yield table_row(count, step, 1000 * sim.scene.dt, 1000 * sim.scene.dt / step)


def on_the_gpu(counts: list[int]) -> Iterator[str]:
    gl = headless_context()
    yield f"On {gl.info['GL_RENDERER']}:\n"
    yield table_header(
        "starlings at 1080p", "frames a second", "dispatches a step", "bytes sent", "bytes fetched", "table, MB"
    )
    for count in counts:
        try:
            rates = gpu_trial.rates(gl, count)
            yield table_row(
                count, rates.pictures, rates.dispatches, round(rates.sent), round(rates.fetched), rates.table / 1e6
            )
        except Flock3DError as error:
            yield table_row(count, str(error), *[""] * 4)


def against_mesa(count: int) -> Iterator[str]:
    if not find_spec("mesa"):
        yield "Mesa is not installed."
        return
    from mesa.examples.basic.boid_flockers.model import BoidFlockers

    side = RADIUS * (count * np.pi / flocks.SPREAD_NEIGHBORS) ** 0.5
    model = BoidFlockers(population_size=count, width=side, height=side, vision=RADIUS, separation=RADIUS / 3)
    step, mesa = time_interleaved({"step": flocks.boids(count).step, "mesa": model.step}).values()
    yield table_header("birds", "step", "Mesa's boid example, in 2D with 30 neighbours", "Mesa / step")
    yield table_row(count, step, mesa, mesa / step)


def _positions_and_velocities(sim: Simulation) -> tuple[Rows, Rows]:
    return np.ascontiguousarray(sim.frame.birds.positions), np.ascontiguousarray(sim.frame.birds.velocities)


def _mean_neighbors(positions: Rows) -> float:
    """Within RADIUS, estimated from the first thousand birds."""
    counts = KDTree(positions).query_ball_point(positions[:1000], RADIUS, return_length=True)
    return float(counts.mean() - 1)


def _peak_bytes(sim: Simulation) -> int:
    tracemalloc.start()
    sim.step()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
