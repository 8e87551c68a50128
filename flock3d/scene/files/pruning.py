"""Removing a scene's references to users' rules: their tables, their arguments, and colouring by their state."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from flock3d.behaviors.state_names import COLORINGS
from flock3d.core.declarations import Names
from flock3d.core.errors import Flock3DError
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import FLIGHTS
from flock3d.scene.usage import FLIGHT_KEY

RULE_KEY = re.compile(r"(species\.\w+\.|predators\.)?(behaviors|integrators)\.")

Predicate = Callable[[str, Any], bool]  # whether to keep a key, with its value, that refers to a rule


def without_rules(table: Changes, recorded: Names) -> dict[str, Any]:
    """A scene file's table, flattened, that loads with no plugin. It may still colour by the `recorded` state."""
    return _prune(table, lambda key, value: key == "look.color_by" and value in recorded)


def without_missing_rules(scene: Scene) -> Scene:
    """Remove the references that have become invalid since a plugin was edited."""
    return with_changes(Scene(), _prune(plain(scene), _is_valid))


def _prune(table: Changes, keep: Predicate) -> dict[str, Any]:
    return dict(entry for key, value in flatten(table).items() for entry in _prune_entry(key, value, keep))


def _prune_entry(key: str, value: Any, keep: Predicate) -> Iterator[tuple[str, Any]]:
    """Yield what remains of one key and its value, if anything does."""
    table = key.rpartition(".")[0]
    if key == "compare.set" and isinstance(value, Mapping):
        yield key, _prune(value, keep)
    elif key == "events" and isinstance(value, list):
        yield key, [_prune_event(event, keep) for event in value]
    elif not _refers_to_rule(key, value) or keep(key, value):
        yield key, value
    elif RULE_KEY.match(table) and keep(table, {}):
        yield table, {}  # a rule that has only lost an argument stays enabled


def _prune_event(event: Any, keep: Predicate) -> Any:
    """A malformed event is left for validation to report."""
    is_well_formed = isinstance(event, Mapping) and isinstance(event.get("set"), Mapping)
    return {**event, "set": _prune(event["set"], keep)} if is_well_formed else event


def _refers_to_rule(key: str, value: Any) -> bool:
    if FLIGHT_KEY.fullmatch(key):
        return value not in FLIGHTS
    return value not in COLORINGS if key == "look.color_by" else bool(RULE_KEY.match(key))


def _is_valid(key: str, value: Any) -> bool:
    try:
        with_changes(Scene(), {key: value})
    except Flock3DError:
        return False
    return True
