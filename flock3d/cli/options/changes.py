"""Changes to a scene's settings from the command line: parsing `KEY=VALUE`, and which option wins."""

import logging
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from flock3d.core.declarations import Texts
from flock3d.core.errors import Flock3DError
from flock3d.core.files.jobs import mark_as_input
from flock3d.core.lookup import find_setting
from flock3d.scene.files.file_paths import named_files
from flock3d.scene.files.storage import with_overrides
from flock3d.scene.keys import flatten
from flock3d.scene.settings import Scene

log = logging.getLogger(__name__)


class Change(NamedTuple):
    key: str
    value: Any
    option: str  # as it was typed, for warnings


def parse_changes(flag: str, settings: list[str] | None) -> list[Change]:
    """The changes from each use of a `KEY=VALUE` option. An inline table gives one for each of its keys."""
    changes = []
    for setting in settings or []:
        key, value = parse_setting(setting)
        changes += [Change(*item, f"{flag} {setting}") for item in flatten({key: value}).items()]
    return changes


def parse_setting(setting: str) -> tuple[str, Any]:
    """Parse `KEY=VALUE`. The value is TOML, except that text needs no quotes and a list no brackets."""
    key, equals, text = (part.strip() for part in setting.partition("="))
    if not equals:
        raise Flock3DError(f"--set {setting}: write KEY=VALUE, as in --set cohesion.weight=2")
    declared = find_setting(Scene, key)
    kind = declared.kind if declared else None
    if declared and declared.type == Texts and re.fullmatch(r"\[.*\]", text):
        items = (item.strip() for item in text[1:-1].split(","))
        return key, [item.strip("\"'") for item in items if item]
    if declared and kind == "text":
        return key, _unquote(text, is_path=declared.meta.is_path)
    if kind == "ids":
        return key, text  # the setting splits it, as it does the panel's text
    if kind == "names":
        return key, re.findall(r"[^\s,\[\]\"']+", text)
    is_list = kind in ("pair", "vector") and not key[-1].isdecimal()  # a key such as `goal.position.1` is one number
    try:
        return key, parse_toml_value(f"[{text.strip('[]()')}]" if is_list else text)
    except tomllib.TOMLDecodeError:
        return key, text  # the scene's own validation then says what the setting takes


def parse_toml_value(text: str) -> Any:
    return tomllib.loads(f"value = {text}")["value"]


def merge_changes(changes: list[Change]) -> dict[str, Any]:
    """The last change to a key wins. Each one that it overrules with another value gets a warning."""
    winners = {change.key: change for change in changes}
    for change in changes:
        winner = winners[change.key]
        if change is not winner and change.value != winner.value:
            warn_of_overruled(change, winner.option)
    return values_by_key(changes)


def values_by_key(changes: list[Change]) -> dict[str, Any]:
    """Like `merge_changes`, but without warnings."""
    return {change.key: change.value for change in changes}


def apply_changes(scene: Scene, changes: list[Change]) -> Scene:
    """Also mark the files that the result names as inputs, since some are not read until outputs are open."""
    scene = with_overrides(scene, merge_changes(changes))
    for file in named_files(scene):
        mark_as_input(Path(file))
    return scene


def warn_of_overruled(change: Change, winner: str) -> None:
    log.warning("%s does nothing here: %s overrules it.", change.option, winner)


def _unquote(text: str, is_path: bool) -> str:
    """A path has no escapes, since Windows separates its folders with backslashes."""
    if not re.fullmatch(r"""(["']).*\1""", text):
        return text
    if is_path:
        return text[1:-1]
    try:
        return str(parse_toml_value(text))
    except tomllib.TOMLDecodeError:
        return text
