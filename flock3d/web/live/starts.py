"""The birds at time 0, for some seeds and flock sizes. Spawning uses numpy's generator, which a page does not have."""

from typing import Any

import numpy as np

from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import FLOCK, PREDATORS
from flock3d.sim.changes import reconfigure, start_run
from flock3d.sim.context import formula_seed
from flock3d.sim.population import Population
from flock3d.sim.spawning import SPAWNED_COLUMNS
from flock3d.web.live.offers import PREDATOR_COUNT, SEED, SIZE, NotLiveError, Offers

ROUND_SIZES = (10, 20, 50, 100, 200, 400, 1000, 2000, 4000, 10_000, 20_000, 50_000)
MAX_GROWTH = 10  # of the scene's own size, up to MAX_GROWN_SIZE
MAX_GROWN_SIZE = 4000
MAX_SIZE = 200_000
SEED_COUNT = 8
CLASS_SEED_COUNT = 20  # for a lesson that asks each pair of pupils for a seed
MAX_RESEEDED_BIRDS = 10_000  # of one size, over all its seeds


def sizes_of(scene: Scene, offers: Offers) -> list[int]:
    own = [scene.flock.count, *offers.named.get(SIZE, ())]
    if max(own) > MAX_SIZE:
        raise NotLiveError(f"it has over {MAX_SIZE:,} birds")
    if min(own) >= 2:
        growth = 1 if scene.start.perched else MAX_GROWTH  # more birds may have no perch
        largest = max(*own, min(growth * scene.flock.count, MAX_GROWN_SIZE))
        return sorted({*own, *(size for size in ROUND_SIZES if size <= largest)})
    if len(set(own)) > 1:
        raise NotLiveError("its lesson has a flock of fewer than two birds")
    return own[:1]


def starts_of(scene: Scene, offers: Offers, sizes: list[int]) -> list[dict[str, Any]]:
    """Sizes above the scene's own have only the seeds that it names, since they would take most of the page."""
    scene = scene.model_copy(update={"events": (), "lesson": ()})
    arrivals = offers.axes.get(PREDATOR_COUNT, [0])[1:]
    if arrivals and scene.predators.count:
        raise NotLiveError("its lesson changes the number of predators that it starts with")
    return [
        _start(with_changes(scene, {SIZE: size, SEED: seed, "compare.enabled": False}), arrivals)
        for size in sizes
        for seed in _seeds(scene, offers, size)
    ]


def _seeds(scene: Scene, offers: Offers, size: int) -> list[int]:
    named = [scene.seed, *offers.named.get(SEED, ())]
    is_named = size in (scene.flock.count, *offers.named.get(SIZE, ()))
    wanted = CLASS_SEED_COUNT if offers.asks_for_seeds else SEED_COUNT
    if not is_named:
        wanted = SEED_COUNT if size < scene.flock.count else 0
    count = min(wanted, MAX_RESEEDED_BIRDS // max(size, 1))
    return sorted({*named, *range(1, count + 1)})


def _start(scene: Scene, arrivals: list[int]) -> dict[str, Any]:
    run = start_run(scene)
    with_predators = {count: reconfigure(run, with_changes(scene, {PREDATOR_COUNT: count})) for count in arrivals}
    return {
        "size": len(run.population.group(FLOCK)),
        "seed": scene.seed,
        "formulaSeed": formula_seed(scene.seed),
        "species": [_spawned(run.population, name) for name in run.population.names],
        "arrivals": {count: _spawned(each.population, PREDATORS) for count, each in with_predators.items()},
    }


def _spawned(population: Population, species: str) -> dict[str, Any]:
    """The bits of each column that spawning sets, by component. One that all birds share is a single number."""
    birds = population.birds(species)
    columns = {
        name: [_shared_or_each(component.view(np.int32)) for component in np.atleast_2d(birds[name])]
        for name in ("id", *SPAWNED_COLUMNS)
    }
    return {"count": len(birds["id"]), "columns": columns}


def _shared_or_each(words: Any) -> Any:
    return words[0] if len(words) and (words == words[0]).all() else words
