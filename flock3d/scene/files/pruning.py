"""Taking out of a scene what names users' rules, their arguments or their state."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from flock3d.core.errors import Flock3DError
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.view import COLORINGS

OF_A_RULE = re.compile(r"(species\.\w+\.)?behaviors\.")

Keeps = Callable[[str, Any], bool]  # asked of each key and value that names a rule


def without_rules(table: Changes) -> dict[str, Any]:
    """A scene file's table, by dotted key, so that it needs no plugin."""
    return _pruned(table, lambda *_: False)


def without_lost_rules(scene: Scene) -> Scene:
    """For a scene that was made before a plugin was edited."""
    return with_changes(Scene(), _pruned(plain(scene), _is_allowed))


def _pruned(table: Changes, keeps: Keeps) -> dict[str, Any]:
    return dict(entry for key, value in flatten(table).items() for entry in _kept(key, value, keeps))


def _kept(key: str, value: Any, keeps: Keeps) -> Iterator[tuple[str, Any]]:
    table = key.rpartition(".")[0]
    if key == "compare.set" and isinstance(value, Mapping):
        yield key, _pruned(value, keeps)
    elif key == "events" and isinstance(value, list):
        yield key, [_pruned_event(event, keeps) for event in value]
    elif not _names_a_rule(key, value) or keeps(key, value):
        yield key, value
    elif OF_A_RULE.match(table) and keeps(table, {}):
        yield table, {}  # a rule that has only lost an argument stays on


def _pruned_event(event: Any, keeps: Keeps) -> Any:
    """What is no event is left for validation to refuse."""
    is_event = isinstance(event, Mapping) and isinstance(event.get("set"), Mapping)
    return {**event, "set": _pruned(event["set"], keeps)} if is_event else event


def _names_a_rule(key: str, value: Any) -> bool:
    return value not in COLORINGS if key == "look.color_by" else bool(OF_A_RULE.match(key))


def _is_allowed(key: str, value: Any) -> bool:
    try:
        with_changes(Scene(), {key: value})
    except Flock3DError:
        return False
    return True
