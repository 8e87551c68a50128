"""Keeping a bundled scene's description off a scene that it no longer describes."""

import tomllib
from functools import cache

from flock3d.core.lookup import change_scope
from flock3d.scene.files.storage import bundled_scenes, load_scene
from flock3d.scene.keys import differences
from flock3d.scene.settings import Scene

SCENERY_KEYS = ("look.stage", "look.backdrop", "look.sun", "look.time_of_day")
IMMATERIAL_KEYS = ("seed", "engine", "compare", "lesson", "tracks", "perching.stop_mode")


def true_description(scene: Scene) -> str:
    """Its description, unless that is a bundled scene's and the settings are no longer that scene's.

    A user's own description is never touched. Nor is a lesson's, which is its title.
    """
    name = _bundled_names().get(scene.description)
    if name is None or scene.lesson:
        return scene.description
    original = load_scene(name)
    has_changed = original.lesson or any(map(_is_material, differences(original, scene)))
    return f"Changed from the scene {name}." if has_changed else scene.description


def recording_description(scene: Scene) -> str:
    """A bundled scene's may end by telling the user to press a key, which a recording does not answer."""
    text = true_description(scene)
    return text.partition(" Press ")[0] if text in _bundled_names() else text


def _is_material(key: str) -> bool:
    return key in SCENERY_KEYS or not (key.startswith(IMMATERIAL_KEYS) or change_scope(Scene, key) == "view")


@cache
def _bundled_names() -> dict[str, str]:
    """By description."""
    return {tomllib.loads(path.read_text("utf-8"))["description"]: name for name, path in bundled_scenes().items()}
