"""Starting a run, and adding and removing flyers when the counts change."""

from collections import deque

import numpy as np

from flock3d.geometry.vectors import HORIZONTAL, UP, Indices, Vectors, column, columns, limit, unit
from flock3d.scene.events import in_firing_order
from flock3d.scene.settings import Scene, second_scene
from flock3d.scene.settings.flight import Start
from flock3d.scene.settings.kinds import ANYWHERE
from flock3d.sim.containment import move_to_legal_points, nearest_legal_points
from flock3d.sim.flyers import NONE, Flyers, Limits, State
from flock3d.sim.run_state import RunState
from flock3d.world.world import build_world

START_SHARE = column((0.6, 0.45, 0.6))  # of the box, which leaves room for the first turn
START_CLEARANCE = 3.0  # m from any solid, where there is room


def start_run(scene: Scene) -> RunState:
    random = np.random.default_rng(scene.seed)
    nobody = Flyers.hatch(0, columns([]), columns([]), columns([]), random)
    run = RunState(scene, build_world(scene), scene.dt, nobody, nobody, random, pending=deque(in_firing_order(scene)))
    if not run.world.page:
        count, start = scene.flock.count, scene.start
        positions, velocities = _scatter(run, count, Limits.of_birds(scene.flock), start)
        positions[:, : len(start.positions)] = columns(start.positions[:count])
        velocities[:, : len(start.velocities)] = columns(start.velocities[:count])
        run.birds = _hatch(run, positions, limit(velocities, scene.flock.max_speed))
    match_counts(run)
    if second := second_scene(scene):
        run.second = start_run(second)
    return run


def match_counts(run: RunState) -> None:
    """The youngest flyers go first, and the others carry on undisturbed. New letters lie at home."""
    scene, page, had = run.scene, run.world.page, len(run.birds)
    if page and had < len(page.letters):
        run.birds = run.birds.join(_letters_at_home(run, np.arange(had, len(page.letters))))
    count = len(page.letters) if page else scene.flock.count
    run.birds = _resized(run, run.birds, count, Limits.of_birds(scene.flock), scene.start)
    run.predators = _resized(run, run.predators, scene.predators.count, Limits.of_predators(scene.predators), Start())
    run.predators.prey[run.predators.prey >= count] = NONE


def _resized(run: RunState, flyers: Flyers, count: int, limits: Limits, start: Start) -> Flyers:
    if count == len(flyers):
        return flyers
    if count < len(flyers):
        return flyers.take(np.arange(count))
    positions, velocities = _scatter(run, count - len(flyers), limits, start)
    return flyers.join(_hatch(run, positions, limit(velocities, limits.max_speed)))


def _scatter(run: RunState, count: int, limits: Limits, start: Start) -> tuple[Vectors, Vectors]:
    """Random positions in the starting region. Unless told otherwise, flyers cruise nearly level in all directions."""
    world, box = run.world, run.world.box
    center = box.center if start.center is None else column(start.center)
    size = box.size * START_SHARE if start.size is None else column(start.size)
    if start.room and (volume := size.prod(dtype=float) * (np.pi / 6 if start.region == "ball" else 1)):
        size = (
            (size * (start.room * run.scene.flock.count / volume) ** (1 / 3)).clip(max=ANYWHERE[1]).astype(np.float32)
        )

    def anywhere(count: int) -> Vectors:
        shares = run.random.random((3, count), np.float32) - 0.5
        if start.region == "ball":
            shares = unit(run.random.standard_normal((3, count), np.float32)) * np.cbrt(shares[0] + 0.5) / 2
        return box.confined(center + size * shares)

    positions = anywhere(count)
    for _ in range(20):
        cramped = np.flatnonzero(world.solids.touch(positions, START_CLEARANCE))
        if not len(cramped):
            break
        positions[:, cramped] = anywhere(len(cramped))
    directions = unit(box.in_plane(run.random.standard_normal((3, count), np.float32) * (0.2 + 0.8 * HORIZONTAL)))
    velocities = directions * limits.cruise_speed if start.velocity is None else np.tile(column(start.velocity), count)
    return nearest_legal_points(positions, world), velocities


def _hatch(run: RunState, positions: Vectors, velocities: Vectors) -> Flyers:
    flyers = Flyers.hatch(run.next_id, positions, velocities, unit(velocities, column((0, 0, 1))), run.random)
    run.next_id += len(flyers)
    move_to_legal_points(flyers, run.world)
    return flyers


def _letters_at_home(run: RunState, which: Indices) -> Flyers:
    homes = run.world.perches.take(which)
    letters = _hatch(run, homes.positions, np.zeros_like(homes.positions))
    letters.headings, letters.ups, letters.perches = homes.facings, np.tile(UP, len(which)), which
    letters.states[:], letters.folds[:], letters.timers[:] = State.PERCHED, 1, run.scene.perching.min_rest
    return letters
