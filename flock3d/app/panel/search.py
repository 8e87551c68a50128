"""Finding a setting by any word of its name or its help."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from imgui_bundle import imgui

from flock3d.app.panel.form import Form
from flock3d.app.ui.widgets import wrapped
from flock3d.behaviors.registry import known, named_ones
from flock3d.core.declarations import declarations, declared_at
from flock3d.scene.labels import name_of_key
from flock3d.scene.settings import Scene

MOST_SHOWN = 40
MOST_ITEMS = 20  # of a list


def matches(scene: Scene, query: str) -> list[str]:
    """Those with the words in their name come first."""
    words = query.lower().replace("color", "colour").replace("neighbor", "neighbour").split()
    keys = [key for name in declarations(Scene) for key in _keys_under(scene, name)]
    in_name = [key for key in keys if all(word in _texts(key)[0] for word in words)]
    return list(dict.fromkeys(in_name + [key for key in keys if all(word in _texts(key)[1] for word in words)]))


class Search:
    def __init__(self, form: Form) -> None:
        self._form, self.query = form, ""
        self._found: tuple[object, list[str]] = (None, [])  # what was searched, and the keys

    def results(self) -> None:
        if not self.query.strip():
            wrapped("Type any word of a setting's name, or of what it does.")
            return
        scene = self._form.session.tuned
        lists = (
            *map(len, (scene.trees, scene.poles, scene.obstacles, scene.meshes)),
            *scene.species,
            *known().values(),
        )
        if self._found[0] != (case := (self.query, *lists)):
            self._found = (case, matches(scene, self.query))
        found = self._found[1]
        if self._form.session.is_replay:
            found = [
                key for key in found if key.startswith(("camera", "look", "measures", "playback")) or ".model." in key
            ]
        for table, keys in groupby(found[:MOST_SHOWN], lambda key: key.rpartition(".")[0]):
            imgui.separator_text(name_of_key(table) if table else "scene")
            for key in keys:
                self._form.setting(key)
        if not found or len(found) > MOST_SHOWN:
            wrapped(f"{len(found) - MOST_SHOWN} more: add a word." if found else "No setting has those words.")


def _keys_under(scene: Scene, key: str) -> Iterator[str]:
    declared = declared_at(Scene, key)
    if not declared.hints.in_panel and key != "playback":
        return
    if declared.kind == "named":
        names = list(scene.species if key == "species" else named_ones())
    elif declared.kind == "tables" and not key[-1].isdecimal():
        names = [str(index) for index in range(len(scene.get(key)))[:MOST_ITEMS]]
    elif declared.section:
        names = list(declarations(declared.section))
    else:
        names = []
        yield key
    for name in names:
        yield from _keys_under(scene, f"{key}.{name}")


@lru_cache(maxsize=4096)
def _texts(key: str) -> tuple[str, str]:
    """Its names, and those with its help and its choices."""
    declared = declared_at(Scene, key)
    names = f"{key} {name_of_key(key)}".lower().replace("color", "colour").replace("neighbor", "neighbour")
    return names, " ".join([names, declared.help, *map(str, declared.choices)]).lower()
