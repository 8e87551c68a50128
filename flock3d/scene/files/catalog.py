"""The bundled scenes as the gallery shows them: in groups by purpose, with the best first."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flock3d.core.files.paths import bundled_folder


class Entry(NamedTuple):
    name: str
    title: str

    @property
    def picture(self) -> Path:
        return _folder() / f"{self.name}.jpg"


@cache
def catalog() -> dict[str, list[Entry]]:
    """By the group's title."""
    groups = tomllib.loads((_folder() / "catalog.toml").read_text("utf-8"))
    return {group: [Entry(*entry) for entry in entries.items()] for group, entries in groups.items()}


def catalog_entries() -> list[Entry]:
    return [entry for entries in catalog().values() for entry in entries]


def _folder() -> Path:
    return bundled_folder("scenes") / "gallery"
