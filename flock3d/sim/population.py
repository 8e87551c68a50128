"""Starting a run, and adding and removing flyers when the counts change."""

import numpy as np

from flock3d.geometry.vectors import HORIZONTAL, Vectors, column, columns, limit, unit
from flock3d.scene.events import in_firing_order
from flock3d.scene.settings import Scene
from flock3d.sim.containment import move_to_legal_points, nearest_legal_points
from flock3d.sim.flyers import Flyers, Limits
from flock3d.sim.run_state import RunState
from flock3d.world.world import build_world

START_SHARE = column((0.6, 0.45, 0.6))  # of the box, which leaves room for the first turn
START_CLEARANCE = 3.0  # m from any solid, where there is room


def start_run(scene: Scene) -> RunState:
    random = np.random.default_rng(scene.seed)
    nobody = Flyers.hatch(0, columns([]), columns([]), columns([]), random)
    run = RunState(scene, build_world(scene), scene.dt, nobody, nobody, random, pending=in_firing_order(scene))
    count, start = scene.flock.count, scene.start
    positions, velocities = _scatter(run, count, Limits.of_birds(scene.flock))
    positions[:, : len(start.positions)] = columns(start.positions[:count])
    velocities[:, : len(start.velocities)] = limit(columns(start.velocities[:count]), scene.flock.max_speed)
    run.birds = _hatch(run, positions, velocities)
    match_counts(run)
    return run


def match_counts(run: RunState) -> None:
    """The youngest flyers go first, and the others carry on undisturbed."""
    run.birds = _resized(run, run.birds, run.scene.flock.count, Limits.of_birds(run.scene.flock))
    run.predators = _resized(run, run.predators, run.scene.predators.count, Limits.of_predators(run.scene.predators))


def _resized(run: RunState, flyers: Flyers, count: int, limits: Limits) -> Flyers:
    if count <= len(flyers):
        return flyers.take(np.arange(count))
    return flyers.join(_hatch(run, *_scatter(run, count - len(flyers), limits)))


def _scatter(run: RunState, count: int, limits: Limits) -> tuple[Vectors, Vectors]:
    """Random positions in the middle of the box, and nearly level velocities in all directions."""
    world = run.world

    def anywhere(count: int) -> Vectors:
        points: Vectors = world.center + world.size * START_SHARE * (run.random.random((3, count), np.float32) - 0.5)
        return points

    positions = anywhere(count)
    for _ in range(20):
        cramped = np.flatnonzero(world.solids.clearance(positions) < START_CLEARANCE)
        positions[:, cramped] = anywhere(len(cramped))
    directions = unit(run.random.standard_normal((3, count), np.float32) * (0.2 + 0.8 * HORIZONTAL))
    return nearest_legal_points(positions, world), directions * limits.cruise_speed


def _hatch(run: RunState, positions: Vectors, velocities: Vectors) -> Flyers:
    flyers = Flyers.hatch(run.next_id, positions, velocities, unit(velocities, column((0, 0, 1))), run.random)
    run.next_id += len(flyers)
    move_to_legal_points(flyers, run.world)
    return flyers
