"""Renaming species whose names an earlier release allowed and this one reserves: `NA` opens as `NA_renamed`."""

import re
from collections.abc import Mapping
from typing import Any

from flock3d.scene.files import arithmetic
from flock3d.scene.settings.species import READ_AS_MISSING

NEW_NAMES = {name: f"{name}_renamed" for name in READ_AS_MISSING}
OLD_NAMES = {new: old for old, new in NEW_NAMES.items()}
TABLES_WITH_SPECIES = ("species", "flock", "predators", "measures", "compare", "events", "lesson")

# These match keys that have a leading dot and no list indices, such as `.events.set.species.NA.count`.
SPECIES_IN_KEY = re.compile(r"(?:(?<=^\.species\.)|(?<=\.set\.species\.))\w+")
KEY_WITH_SPECIES_VALUE = re.compile(r".*\.((flock|predators|species\.\w+)\.(joins|hunts)|measures\.species)")


def allowed_name(name: str) -> str:
    return NEW_NAMES.get(name, name)


def seeding_name(name: str) -> str:
    """The name that seeds a species' starting positions. A renamed species keeps its old one, to start as it did."""
    return OLD_NAMES.get(name, name)


def rename_reserved_species(table: dict[str, Any]) -> dict[str, Any]:
    """Rename them throughout a saved scene file's table. A handwritten one is left for validation to report."""
    plays_tracks = isinstance(table.get("tracks"), Mapping) and table["tracks"].get("file")
    is_saved = arithmetic.KEY in table or plays_tracks  # a saved scene that plays tracks has no arithmetic version
    if not is_saved:
        return table
    return table | {key: _rename_in_value(table[key], f".{key}") for key in TABLES_WITH_SPECIES if key in table}


def _rename_in_value(value: Any, key: str) -> Any:
    if isinstance(value, Mapping):
        return {_rename_in_key(key, name): _rename_in_value(item, f"{key}.{name}") for name, item in value.items()}
    if isinstance(value, list):
        return [_rename_in_value(item, key) for item in value]
    if isinstance(value, str) and key == ".lesson.control":
        return _rename_in_key("", value)
    if isinstance(value, str) and KEY_WITH_SPECIES_VALUE.fullmatch(key):
        return allowed_name(value)
    return value


def _rename_in_key(table_key: str, name: str) -> str:
    """The new name of an entry in a table. The name may itself be dotted."""
    full_key = SPECIES_IN_KEY.sub(lambda species: allowed_name(species[0]), f"{table_key}.{name}")
    return full_key.split(".", table_key.count(".") + 1)[-1]
