"""Readable labels for keys, values and events, as captions and messages show them."""

from flock3d.core.lookup import get_setting, walk_key
from flock3d.scene.keys import Changes, flatten
from flock3d.scene.settings import RULES, Compare, Event, Scene

OMITTED_TABLES = (
    "flock",
    "species",
    "behaviors",
    "integrators",
    "look",
    "world",
    "playback",
)  # their keys are clear without them
MAX_COMPARISON_LABEL = 60  # characters
MAX_EVENT_LABEL = 160  # characters


def singular(plural: str) -> str:
    return plural.removesuffix("es" if plural.endswith("shes") else "s")


def describe_key(key: str) -> str:
    """A key in words, such as "cohesion weight" or "tree 2 height"."""
    words: list[str] = []
    for depth, (name, declared) in enumerate(zip(key.split("."), walk_key(Scene, key), strict=False)):
        is_omitted_table = depth == 0 and name in OMITTED_TABLES and name != key
        if name.isdecimal():
            words[-1] = singular(words[-1])
            words.append(str(int(name) + 1))
        elif name != "enabled" and not is_omitted_table:
            words += (declared.label if declared else name).split()
    return " ".join(dict.fromkeys(words))  # without repeats


def describe_change(key: str, value: object) -> str:
    """A key and its value in words, such as "alignment off" or "cohesion radius 6 m"."""
    if value is None:
        return f"no {describe_key(key)}"
    declared = get_setting(Scene, key)
    if declared.kind in ("tables", "points") and isinstance(value, list | tuple):
        return f"{describe_key(key)}: {len(value)}"
    return f"{describe_key(key)} {_describe_value(value)} {declared.meta.unit}".rstrip()


def describe_event(event: Event) -> str:
    return _describe_changes(flatten(event.set))[:MAX_EVENT_LABEL]


def side_names(scene: Scene) -> tuple[str, str]:
    """A short caption for each flock of a comparison, which says how the two differ."""
    if scene.compare.plays_tracks:
        return "simulated", "recorded"
    changes = scene.compare.set
    if changes == Compare().set:
        return _describe_rules(scene), "no rules"
    if not changes:
        return "the original", "the same"
    first = _describe_changes({key: scene.get(key) for key in changes})
    second = _describe_changes(changes)
    if max(len(first), len(second)) > MAX_COMPARISON_LABEL:
        return "the original", f"{len(changes)} changed"
    return first, second


def _describe_rules(scene: Scene) -> str:
    rules = [rule for rule in RULES if scene.get(rule).enabled]
    return {0: "no rules", 1: f"{''.join(rules)} alone", len(RULES): "all three rules"}.get(
        len(rules), " and ".join(rules)
    )


def _describe_changes(changes: Changes) -> str:
    return ", ".join(describe_change(key, value) for key, value in changes.items())


def _describe_value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return ", ".join(map(_describe_value, value)) or "none"
    return f"{value:.4g}" if isinstance(value, float) else str(value)
