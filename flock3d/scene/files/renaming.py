"""Renaming the species of a saved file whose names are no longer allowed: `NA` opens as `NA_renamed`."""

import re
from collections.abc import Mapping
from typing import Any

from flock3d.scene.files import arithmetic
from flock3d.scene.settings.species import READ_AS_MISSING

NEW_NAMES = {name: f"{name}_renamed" for name in READ_AS_MISSING}
OLD_NAMES = {new: old for old, new in NEW_NAMES.items()}

# Keys are dotted here, with a leading dot and no index for an item of a list.
SPECIES_IN_KEY = re.compile(r"(?:(?<=^\.species\.)|(?<=\.set\.species\.))\w+")
NAMES_SPECIES = re.compile(r".*\.((flock|predators|species\.\w+)\.(joins|hunts)|measures\.species)")
HOLDERS = ("species", "flock", "predators", "measures", "compare", "events", "lesson")


def allowed_name(name: str) -> str:
    return NEW_NAMES.get(name, name)


def seeding_name(name: str) -> str:
    """A species' name seeds where its birds start, so one that was renamed keeps the old name for that."""
    return OLD_NAMES.get(name, name)


def with_allowed_names(table: dict[str, Any]) -> dict[str, Any]:
    """A scene file's table. One written by hand is left for validation to refuse."""
    plays_tracks = isinstance(table.get("tracks"), Mapping) and table["tracks"].get("file")
    if arithmetic.KEY not in table and not plays_tracks:
        return table
    return table | {key: _renamed(table[key], f".{key}") for key in HOLDERS if key in table}


def _renamed(value: Any, key: str) -> Any:
    if isinstance(value, Mapping):
        return {_renamed_key(key, name): _renamed(item, f"{key}.{name}") for name, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, key) for item in value]
    if isinstance(value, str) and key == ".lesson.control":
        return _renamed_key("", value)
    return allowed_name(value) if isinstance(value, str) and NAMES_SPECIES.fullmatch(key) else value


def _renamed_key(table: str, name: str) -> str:
    """The key of an entry in a table, which may itself be dotted."""
    whole = SPECIES_IN_KEY.sub(lambda species: allowed_name(species[0]), f"{table}.{name}")
    return whole.split(".", table.count(".") + 1)[-1]
