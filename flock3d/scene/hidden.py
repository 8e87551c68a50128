"""Which ids `look.hidden` may name in a flight. Tracks have their own ids, which their player checks.

This is no part of a scene's validation, since a flock may shrink below a hidden id, in the window or in a sweep.
"""

from collections.abc import Iterable, Mapping

from flock3d.behaviors.columns import MAX_IDS
from flock3d.core.declarations import Ids
from flock3d.core.errors import Flock3DError
from flock3d.scene.keys import Changes, flatten, with_changes
from flock3d.scene.settings import Event, Scene, second_scene

KEY = "look.hidden"
# A change in one of these tables may bring any number of birds.
OPEN_ENDED_TABLES = {"species", "text", "compare", "behaviors", "integrators"}


def id_limit(scene: Scene, changes: Iterable[Changes]) -> int:
    """No bird has this id or a higher one, in a run that starts as the scene does and then has these changes."""
    sides = [side.all_species.values() for side in filter(None, (scene, second_scene(scene)))]
    may_spawn = any(species.user_rules for side in sides for species in side)
    if may_spawn or scene.text.file:
        return MAX_IDS
    limit = max(sum(species.count for species in side) for side in sides)
    for each in changes:
        for key, value in flatten(each).items():
            if key.endswith(".count") and isinstance(value, int):
                limit += value  # ids are never reused
            elif OPEN_ENDED_TABLES.intersection(key.split(".")):
                return MAX_IDS
    return limit


def check_ids(ids: Iterable[int | str], limit: int) -> None:
    for each in ids:
        if not _is_below(each, limit):
            allowed = f"their ids are whole numbers from 0 to {limit - 1:,}" if limit else "it has no birds"
            raise Flock3DError(f"{KEY} has {each!r}, which is no bird of this flight: {allowed}")


def resolve_ids(hidden: Ids, ids_by_name: Mapping[str, int]) -> frozenset[int]:
    """With each name of an animal in recorded tracks replaced by its id."""
    ids = (ids_by_name.get(each) if isinstance(each, str) else each for each in hidden)
    return frozenset(each for each in ids if each is not None)


def hidden_by(event: Event, scene: Scene) -> Ids | None:
    """What an event sets `look.hidden` to, if it does."""
    changes = flatten(event.set)
    return with_changes(scene, {KEY: changes[KEY]}).look.hidden if KEY in changes else None


def hidden_at_any_time(scene: Scene) -> Ids:
    """The ids that the scene hides, and those that its events do."""
    later = (each for event in scene.events for each in hidden_by(event, scene) or ())
    return (*scene.look.hidden, *later)


def check_hidden(scene: Scene) -> None:
    ids = () if scene.tracks.file else hidden_at_any_time(scene)
    if ids:
        check_ids(ids, id_limit(scene, (event.set for event in scene.events)))


def without_stale_ids(scene: Scene) -> Scene:
    """For saving a flock that has shrunk since some of it was hidden, so that the file opens again."""
    if scene.tracks.file or not scene.look.hidden:
        return scene
    limit = id_limit(scene, (event.set for event in scene.events))
    return with_changes(scene, {KEY: [each for each in scene.look.hidden if _is_below(each, limit)]})


def _is_below(bird_id: int | str, limit: int) -> bool:
    return isinstance(bird_id, int) and bird_id < limit
