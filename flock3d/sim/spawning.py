"""Where new birds start, and how.

A take stores only a seed, so these random draws and their order are part of the file format.
"""

import numpy as np

from flock3d.behaviors.columns import COLUMNS, NONE, Settling, State
from flock3d.core.errors import Flock3DError
from flock3d.engine.table import Table
from flock3d.engine.values import portable
from flock3d.engine.vectors import cross, left_of, normalize, truncate
from flock3d.geometry.vectors import HORIZONTAL, UP, Indices, Vectors, column, columns
from flock3d.scene.settings.species import Species
from flock3d.scene.world.start_region import start_size
from flock3d.scene.world.world import World
from flock3d.sim.placement import move_to_free_space, nearest_free_points
from flock3d.sim.population import Columns

START_CLEARANCE = 3.0  # m from any solid, where there is room
MAX_REDRAWS = 20  # of a position that lacks that clearance
SPAWNED_COLUMNS = (
    "collider_clearance",
    "position",
    "velocity",
    "heading",
    "up",
    "state",
    "perch",
    "wing_phase",
    "effort",
    "settling",
)


def spawn_flying(species: Species, count: int, world: World, rng: np.random.Generator, use_listed: bool) -> Columns:
    """With `use_listed`, the first birds get `start.positions` and `start.velocities`."""
    positions, velocities = _scatter(species, count, world, rng)
    if use_listed:
        positions[:, : len(species.start.positions)] = columns(species.start.positions[:count])
        velocities[:, : len(species.start.velocities)] = columns(species.start.velocities[:count])
    return _spawn(positions, truncate(velocities, species.speed_limit), world, rng)


def spawn_perched(species: Species, perches: Indices, world: World, rng: np.random.Generator) -> Columns:
    """A bird on each of some perches."""
    positions = world.perches.positions[:, perches] + np.float32(world.perch_offset(species.model.size)) * UP
    birds = _spawn(positions, np.zeros_like(positions), world, rng)
    birds["heading"] = world.perches.facings[:, perches]
    birds["perch"] = perches
    birds["up"][:] = UP
    birds["state"][:] = State.PERCHED
    birds["settling"][:] = Settling.FOLDED
    return birds


def choose_perches(species: Species, count: int, claimed: Indices, world: World, rng: np.random.Generator) -> Indices:
    """At random, among those that no bird has and no moving solid covers."""
    free = world.free_perches(claimed)
    free = free[world.is_free(world.perches.positions[:, free])]
    if len(free) < count:
        raise Flock3DError(
            f"with start.perched, each of the {count:,} birds of '{species.name}' must have a perch, and {len(free):,} "
            "are free; lower the count, or raise the perches of a tree, a pole or a mesh that has room for more"
        )
    return rng.choice(free, count, replace=False)


def _scatter(species: Species, count: int, world: World, rng: np.random.Generator) -> tuple[Vectors, Vectors]:
    """Random positions in the starting region, and velocities: isotropic for particles, else nearly level."""
    start = species.start
    box = world.box
    center = box.center if start.center is None else column(start.center)
    size = start_size(species, box)

    def draw_positions(count: int) -> Vectors:
        shares = rng.random((3, count), np.float32) - 0.5
        if start.region == "ball":
            radii = portable(np.power, shares[0] + 0.5, 1 / 3) / 2
            shares = normalize(rng.standard_normal((3, count), np.float32)) * radii
        return box.confined(center + size * shares)

    positions = draw_positions(count)
    for _ in range(MAX_REDRAWS):
        too_close = np.flatnonzero(world.hard_colliders.touch(positions, START_CLEARANCE))
        if not len(too_close):
            break
        positions[:, too_close] = draw_positions(len(too_close))

    spread = 1.0 if species.is_particle else 0.2 + 0.8 * HORIZONTAL
    directions = normalize(box.in_plane(rng.standard_normal((3, count), np.float32) * spread))
    velocities = directions * species.usual_speed if start.velocity is None else np.tile(column(start.velocity), count)
    return nearest_free_points(positions, world), velocities


def _spawn(positions: Vectors, velocities: Vectors, world: World, rng: np.random.Generator) -> Columns:
    count = positions.shape[1]
    headings = normalize(velocities, column((0, 0, 1))).astype(np.float32)
    rng.standard_normal((3, count), np.float32)  # unused, but the later draws must stay as they are
    # One large block is returned to the system when freed; separate columns would stay in the heap.
    table = Table.zeros({name: COLUMNS[name] for name in SPAWNED_COLUMNS}, [count])
    birds = {name: table[name][..., :count] for name in SPAWNED_COLUMNS}
    birds["position"][:] = positions
    birds["velocity"][:] = velocities
    birds["heading"][:] = headings
    birds["up"][:] = cross(headings, left_of(headings))
    birds["state"][:] = State.FLYING
    birds["perch"][:] = NONE
    birds["wing_phase"][:] = rng.random((count,), np.float32)
    birds["effort"][:] = 0.5
    move_to_free_space(birds, world)
    return birds
