"""Whether a scene packs its birds so tightly that a step is very slow, and the box that would give them room."""

import math

import numpy as np

from flock3d.core.setting_types import COORDINATE_RANGE
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import Species
from flock3d.scene.world.box import Box
from flock3d.scene.world.start_region import start_size

CROWDED_NEIGHBORS = 700  # a flock left to itself contracts to about 400
CROWDED_PAIRS = 1e7  # of a bird and a neighbour; fewer take only milliseconds
TARGET_NEIGHBORS = 30  # for birds spread evenly through a roomy box


def search_radius(species: Species) -> float:
    """The largest radius that one of its active flocking rules searches, m, or 0."""
    rules = [species.separation]
    if species.perception.neighbors == "radius" or species.rules != "boids":
        rules += [species.cohesion, species.alignment]
    return float(max((rule.radius for rule in rules if rule.enabled and rule.weight > 0), default=0))


def crowded_species(scene: Scene) -> tuple[Species, float] | None:
    """The first that is crowded, if any, and how many neighbours each of its birds starts with."""
    for species in scene.all_species.values():
        count = _flockmate_count(scene, species)
        if species.count * count < CROWDED_PAIRS or scene.text.file:
            continue
        box = Box.of(scene.world)
        size = box.size if species.start.positions else start_size(species, box)
        size = size if box.boundary == "open" else np.minimum(size, box.size)
        neighbors = count * _share_in_reach(search_radius(species), size[:, 0].tolist(), box.flat)
        if neighbors >= CROWDED_NEIGHBORS and species.count * neighbors >= CROWDED_PAIRS:
            return species, neighbors
    return None


def crowding_warning(scene: Scene) -> str:
    crowded = crowded_species(scene)
    if not crowded:
        return ""
    species, neighbors = crowded
    size = roomy_size(scene, species)
    cures: dict[str, object] = {} if size == list(scene.world.size) else {"world.size": size}
    start = f"species.{species.name}.start" if species.name in scene.species else "start"
    if species.start.room:
        cures[f"{start}.room"] = 0
    if species.start.size:
        cures[f"{start}.size"] = [round(0.9 * side) for side in size]
    changes = " and ".join(f"{key}={value}".replace(" ", "") for key, value in cures.items())
    return (
        f"The birds are crowded: each has about {round(neighbors, -2):,.0f} neighbours, so the flock will be "
        f"very slow. To give them room, set {changes}."
    )


def roomy_size(scene: Scene, species: Species) -> list[float]:
    """The box, grown if need be, in which evenly spread birds of a species have TARGET_NEIGHBORS each."""
    radius = search_radius(species)
    x, y, z = size = scene.world.size
    spheres = _flockmate_count(scene, species) / TARGET_NEIGHBORS
    if scene.world.flat:
        scale = math.sqrt(spheres * math.pi * radius**2 / (x * z))
        scales = (scale, 1.0, scale)
    else:
        scales = (math.cbrt(spheres * 4 / 3 * math.pi * radius**3 / (x * y * z)),) * 3
    pairs = zip(size, scales, strict=True)
    return [min(math.ceil(side * scale), COORDINATE_RANGE[1]) if scale > 1 else side for side, scale in pairs]


def _flockmate_count(scene: Scene, species: Species) -> int:
    return species.count + sum(scene.all_species[name].count for name in species.joins)


def _share_in_reach(radius: float, size: list[float], is_flat: bool) -> float:
    """Of a region's volume. The sphere, or the disc, is taken as a cube or a square of the same size."""
    side = radius * (math.sqrt(math.pi) if is_flat else math.cbrt(4 / 3 * math.pi))
    return math.prod(
        side / length if side < length else float(radius > 0) for length in (size[::2] if is_flat else size)
    )
