"""Settings in plain words, for captions and messages."""

from flock3d.core.declarations import declared_at, on_the_way
from flock3d.scene.keys import flatten
from flock3d.scene.settings import Compare, Event, Scene

UNSAID = ("flock", "species", "behaviors", "look", "world", "playback")  # tables that a name does without
LONGEST_NAME = 60  # characters


def singular(plural: str) -> str:
    return plural.removesuffix("es" if plural.endswith("shes") else "s")


def name_of_key(key: str) -> str:
    """Such as "cohesion weight" or "tree 2 height"."""
    words: list[str] = []
    for place, (name, declared) in enumerate(zip(key.split("."), on_the_way(Scene, key), strict=False)):
        if name.isdecimal():
            words[-1:] = [singular(words[-1]), str(int(name) + 1)]
        elif name != "enabled" and (place or name not in UNSAID or name == key):
            words += (declared.label if declared else name).split()
    return " ".join(dict.fromkeys(words))


def in_words(key: str, value: object) -> str:
    """Such as "alignment off" or "cohesion radius 6 m"."""
    if value is None:
        return f"no {name_of_key(key)}"
    declared = declared_at(Scene, key)
    if declared.kind in ("tables", "points") and isinstance(value, list | tuple):
        return f"{name_of_key(key)}: {len(value)}"
    return f"{name_of_key(key)} {_value_in_words(value)} {declared.hints.unit}".rstrip()


def event_in_words(event: Event) -> str:
    return ", ".join(in_words(key, value) for key, value in flatten(event.set).items())[:160]


def _value_in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return ", ".join(map(_value_in_words, value)) or "none"
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def side_names(scene: Scene) -> tuple[str, str]:
    """What sets the two flocks apart, in a few words each."""
    changes = scene.compare.set
    if changes == Compare().set:
        return "as set", "rules off"
    first, second = (
        ", ".join(in_words(key, value) for key, value in pairs)
        for pairs in ([(key, scene.get(key)) for key in changes], changes.items())
    )
    if changes and max(len(first), len(second)) <= LONGEST_NAME:
        return first, second
    return "as set", f"{len(changes)} changed" if changes else "the same"
