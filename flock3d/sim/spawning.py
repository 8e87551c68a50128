"""Where new birds start, and how.

A take stores only a seed, so these draws and their order are part of the file format.
"""

import numpy as np

from flock3d.behaviors.columns import COLUMNS, NONE, Settling, State
from flock3d.core.setting_types import ANYWHERE
from flock3d.engine.table import Table
from flock3d.engine.values.value import portable
from flock3d.geometry.vectors import HORIZONTAL, UP, Vectors, column, columns, cross, left_of, normalize, truncate
from flock3d.scene.settings.species import Species
from flock3d.scene.world.perches import Perches
from flock3d.scene.world.world import World
from flock3d.sim.population import Columns
from flock3d.sim.updaters.collisions import move_to_legal_points, nearest_legal_points

START_SHARE = column((0.6, 0.45, 0.6))  # of the box, which leaves room for the first turn
START_CLEARANCE = 3.0  # m from any solid, where there is room
SPAWNED = ("position", "velocity", "heading", "up", "state", "perch", "wing_phase", "effort", "settling")


def in_flight(species: Species, count: int, world: World, random: np.random.Generator, as_listed: bool) -> Columns:
    """`as_listed` gives the first birds the places that `start` lists."""
    positions, velocities = _scatter(species, count, world, random)
    if as_listed:
        positions[:, : len(species.start.positions)] = columns(species.start.positions[:count])
        velocities[:, : len(species.start.velocities)] = columns(species.start.velocities[:count])
    return _spawn(positions, truncate(velocities, species.max_speed), world, random)


def at_home(homes: Perches, first: int, world: World, random: np.random.Generator) -> Columns:
    """Birds sitting on their own perches, from the first of those on."""
    positions = homes.positions[:, first:]
    birds = _spawn(positions, np.zeros_like(positions), world, random)
    birds["heading"], birds["perch"] = homes.facings[:, first:], np.arange(first, len(homes))
    birds["up"][:], birds["state"][:], birds["settling"][:] = UP, State.PERCHED, Settling.FOLDED
    return birds


def _scatter(species: Species, count: int, world: World, random: np.random.Generator) -> tuple[Vectors, Vectors]:
    """Random positions in the starting region. Unless told otherwise, birds cruise nearly level in all directions."""
    start, box = species.start, world.box
    center = box.center if start.center is None else column(start.center)
    size = box.size * START_SHARE if start.size is None else column(start.size)
    volume = size.prod(dtype=float) * (np.pi / 6 if start.region == "ball" else 1)
    if start.room and volume:
        size = (size * (start.room * species.count / volume) ** (1 / 3)).clip(max=ANYWHERE[1]).astype(np.float32)

    def anywhere(count: int) -> Vectors:
        shares = random.random((3, count), np.float32) - 0.5
        if start.region == "ball":
            radii = portable(np.power, shares[0] + 0.5, 1 / 3) / 2
            shares = normalize(random.standard_normal((3, count), np.float32)) * radii
        return box.confined(center + size * shares)

    positions = anywhere(count)
    for _ in range(20):
        cramped = np.flatnonzero(world.firm.touch(positions, START_CLEARANCE))
        if not len(cramped):
            break
        positions[:, cramped] = anywhere(len(cramped))
    directions = normalize(box.in_plane(random.standard_normal((3, count), np.float32) * (0.2 + 0.8 * HORIZONTAL)))
    velocities = directions * species.usual_speed if start.velocity is None else np.tile(column(start.velocity), count)
    return nearest_legal_points(positions, world), velocities


def _spawn(positions: Vectors, velocities: Vectors, world: World, random: np.random.Generator) -> Columns:
    count, headings = positions.shape[1], normalize(velocities, column((0, 0, 1))).astype(np.float32)
    random.standard_normal((3, count), np.float32)  # unused, but the later draws must stay as they are
    # One block, which the system takes back whole; a column at a time would stay in the heap.
    table = Table.blank({name: COLUMNS[name] for name in SPAWNED}, [count])
    birds = {name: table[name][..., :count] for name in SPAWNED}
    birds["position"][:], birds["velocity"][:] = positions, velocities
    birds["heading"][:], birds["up"][:] = headings, cross(headings, left_of(headings))
    birds["state"][:], birds["perch"][:] = State.FLYING, NONE
    birds["wing_phase"][:], birds["effort"][:] = random.random((count,), np.float32), 0.5
    move_to_legal_points(birds, world)
    return birds
