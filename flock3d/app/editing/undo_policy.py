"""Which changes of settings undo leaves alone, which it undoes by their inverse, and what it calls them."""

from flock3d.core.lookup import get_setting
from flock3d.scene.events.schedule import view_changes
from flock3d.scene.keys import Changes
from flock3d.scene.labels import describe_key
from flock3d.scene.settings import Scene

# Looking round, selecting and showing plots are not changes.
LOOKING_KEYS = (
    *(f"camera.{name}" for name in ("mode", "scripted", "target", "distance", "height", "yaw", "pitch", "roll")),
    *(f"camera.{name}" for name in ("field_of_view", "chase_distance", "chase_yaw", "chase_pitch")),
    "look.selected",
    "look.all_arrows",
    "measures.plots",
    "measures.plotted",
)


def only_looks(changes: Changes) -> bool:
    return all(key in LOOKING_KEYS for key in changes)


def changes_to_look_as(scene: Scene, other: Scene) -> Changes:
    """Those that give a scene the camera, the selection and the plots of another."""
    return {key: other.get(key) for key in LOOKING_KEYS if other.get(key) != scene.get(key)}


def is_invertible(changes: Changes, opened_scene: Scene, is_rewound: bool) -> bool:
    """Whether the inverse change would undo these, as far as their keys tell."""
    flight_keys = changes.keys() - view_changes(changes).keys()
    if flight_keys and is_rewound:  # the later steps are discarded
        return False
    return all(_is_key_invertible(key, opened_scene) for key in flight_keys)


def changes_a_count(changes: Changes) -> bool:
    """Setting a count back would not bring back the same birds."""
    return any(key.endswith(".count") for key in changes)


def undo_label(changes: Changes) -> str:
    if len(changes) == 1:
        return describe_key(*changes)
    tables = set(map(_table_of, changes))
    return describe_key(*tables) if len(tables) == 1 else f"{len(changes)} settings"


def _is_key_invertible(key: str, opened_scene: Scene) -> bool:
    meta = get_setting(Scene, key).meta
    table = _table_of(key)
    # The inverse would set an event's value as a live change, which a restart would then keep.
    is_scripted = any(_table_of(scripted) == table for event in opened_scene.events for scripted in event.set)
    return not (meta.is_held or meta.is_command or table == "compare" or is_scripted)


def _table_of(key: str) -> str:
    return key.split(".")[0]
