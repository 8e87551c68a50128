"""Finding a setting by the words of its name or its help."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from imgui_bundle import imgui

from flock3d.app.panel.form import Form
from flock3d.app.ui.widgets import wrapped_text
from flock3d.behaviors.registry import registered, user_rule_names
from flock3d.core.declarations import declarations
from flock3d.core.lookup import get_setting
from flock3d.scene.labels import describe_key
from flock3d.scene.settings import Scene
from flock3d.scene.settings.user_rules import RULE_TABLES

MAX_RESULTS = 40
MAX_LIST_ITEMS = 20  # searched in a list of tables
REPLAY_TABLES = ("camera", "look", "measures", "playback")


class Search:
    def __init__(self, form: Form) -> None:
        self._form = form
        self.is_open = False
        self._query = ""
        self._wants_focus = False
        self._cache_key: tuple[object, ...] = ()
        self._cached_results: list[str] = []

    def open(self) -> None:
        self.is_open = True
        self._wants_focus = True

    def draw_field(self) -> None:
        imgui.set_next_item_width(-1)
        if self._wants_focus:
            self._wants_focus = False
            imgui.set_keyboard_focus_here()
        flags = imgui.InputTextFlags_.auto_select_all
        _, self._query = imgui.input_text_with_hint("##query", "such as speed", self._query, flags)
        if imgui.is_item_deactivated() and imgui.is_key_pressed(imgui.Key.escape):
            self.is_open = False

    def draw_results(self) -> None:
        if not self._query.strip():
            wrapped_text("Type any word of a setting's name, or of what it does.")
            return
        results = self._results()
        if self._form.session.is_replay:
            results = [key for key in results if key.startswith(REPLAY_TABLES) or ".model." in key]
        for table, keys in groupby(results[:MAX_RESULTS], lambda key: key.rpartition(".")[0]):
            imgui.separator_text(describe_key(table) if table else "scene")
            for key in keys:
                self._form.setting(key)
        if not results:
            wrapped_text("No setting has those words.")
        elif len(results) > MAX_RESULTS:
            wrapped_text(f"{len(results) - MAX_RESULTS} more: add a word.")

    def _results(self) -> list[str]:
        scene = self._form.session.edited_scene
        list_lengths = map(len, (scene.trees, scene.poles, scene.obstacles, scene.meshes))
        cache_key = (self._query, *list_lengths, *scene.species, *registered().values())
        if cache_key != self._cache_key:
            self._cached_results = find_settings(scene, self._query)
            self._cache_key = cache_key
        return self._cached_results


def find_settings(scene: Scene, query: str) -> list[str]:
    """The keys of the settings that match every word. Matches in the name come before matches in the help."""
    words = _normalize(query).split()
    keys = [key for name in declarations(Scene) for key in _leaf_keys(scene, name)]
    by_name = [key for key in keys if all(word in _name_text(key) for word in words)]
    by_help = [key for key in keys if all(word in _full_text(key) for word in words)]
    return list(dict.fromkeys(by_name + by_help))


def _leaf_keys(scene: Scene, key: str) -> Iterator[str]:
    declared = get_setting(Scene, key)
    if not declared.meta.in_panel and key != "playback":
        return
    is_list_item = key[-1].isdecimal()
    if declared.kind == "named":
        children = list(scene.species if key == "species" else user_rule_names(RULE_TABLES[key.rpartition(".")[2]]))
    elif declared.kind == "tables" and not is_list_item:
        children = [str(index) for index in range(min(len(scene.get(key)), MAX_LIST_ITEMS))]
    elif declared.section:
        children = list(declarations(declared.section))
    else:
        yield key
        return
    for child in children:
        yield from _leaf_keys(scene, f"{key}.{child}")


def _normalize(text: str) -> str:
    """Lower case and British spelling. Keys are spelled the American way, and help texts the British."""
    return text.lower().replace("color", "colour").replace("neighbor", "neighbour")


@lru_cache(maxsize=4096)
def _name_text(key: str) -> str:
    return _normalize(f"{key} {describe_key(key)}")


@lru_cache(maxsize=4096)
def _full_text(key: str) -> str:
    declared = get_setting(Scene, key)
    return " ".join([_name_text(key), declared.help, *map(str, declared.choices)]).lower()
