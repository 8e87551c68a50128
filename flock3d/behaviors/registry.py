"""`@behavior`, and the behaviours that this process knows."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, overload

from flock3d.behaviors.behavior import Behavior, Function, define_behavior
from flock3d.behaviors.bird import RESERVED_NAMES
from flock3d.core.declarations import Names, Section, declarations
from flock3d.core.errors import Flock3DError, did_you_mean

OPTIONS = [name for name in inspect.signature(define_behavior).parameters if name != "function"]
RULE_COLORS = ("#ff5fd2", "#00d0d0", "#b388ff", "#a4e000", "#ffb38a")  # no built-in arrow has one of these
# Only for the error that names the successor.
RENAMED = {
    "homecoming": "return_to_perch",
    "homing": "seek_perch",
    "keeping_off": "surface_repulsion",
    "rivals": "hunter_separation",
    "skirting": "mesh_avoidance",
    "sparing": "raid_cooldown",
    "unwedging": "unstick",
}

# Replaced whole on every change, so that a plan can tell by identity that it is stale.
_registry: Mapping[str, Behavior] = {}


@overload
def behavior(function: Function, /) -> Behavior: ...
@overload
def behavior(**options: Any) -> Callable[[Function], Behavior]: ...
def behavior(function: Function | None = None, /, **options: Any) -> Any:
    """Make a function of one bird into a rule that a scene can name. It returns an acceleration in m/s², or None.

    Its other arguments become settings. The options are:

    - `state`: what each bird remembers, with the initial values;
    - `priority`: the highest is granted first;
    - `when`: a function of the bird that picks the birds concerned, and `states`: their flight states;
    - `replaces`: the behaviours that those birds then do not have;
    - `on`: a function of a species' context that says whether the rule is needed at all;
    - `color`, `label`, `purpose` and `senses`: how the inspector shows it.
    """
    for option in options.keys() - OPTIONS:
        advice = did_you_mean(option, OPTIONS) or f"use {', '.join(OPTIONS)}"
        raise Flock3DError(f"@behavior has no option '{option}': {advice}")

    def register(function: Function) -> Behavior:
        if not inspect.isfunction(function) or not function.__name__.isidentifier():
            raise Flock3DError("@behavior goes above a def, and its options are given by name, as in state={...}")
        color = options.get("color") or _least_used_color(function.__name__)
        with_color: dict[str, Any] = {**options, "color": color}
        new = define_behavior(function, **with_color)
        if not new.is_built_in:
            _check_names(new)
        restore({**_registry, new.name: new})
        return new

    return register if function is None else register(function)


def registered() -> Mapping[str, Behavior]:
    return _registry


def registered_behaviors() -> Iterable[Behavior]:
    return _registry.values()


def restore(behaviors: Mapping[str, Behavior]) -> None:
    """Go back to an earlier result of `registered`."""
    global _registry
    _registry = behaviors


def user_rule_names() -> Names:
    """The rules that a scene can name under [behaviors]."""
    return tuple(name for name, each in _registry.items() if not each.is_built_in)


def channel_names() -> Names:
    """The state of all users' rules."""
    return tuple(dict.fromkeys(channel for name in user_rule_names() for channel in _registry[name].state))


def settings_of(name: str) -> type[Section]:
    """The keys of the table [behaviors.NAME]."""
    rules = user_rule_names()
    if name in rules:
        return _registry[name].settings
    if name in _registry:
        raise Flock3DError(f"'{name}' is built in, and is not set under [behaviors]")
    loaded = f" Those loaded are {', '.join(rules)}." if rules else ""
    raise Flock3DError(
        f"the behaviour '{name}' is not loaded: open its file in the window, name that with --plugin, or in Python "
        f"import it first.{loaded}"
    )


def removed_since(before: Mapping[str, Behavior]) -> Names:
    """The rules, arguments and state of an earlier registry that are now gone, or of another type."""
    removed: list[str] = []
    for name, old in before.items():
        if name in _registry:
            removed += (f"{name}.{member}" for member, _ in _typed_members(old) - _typed_members(_registry[name]))
        else:
            removed.append(name)
    return tuple(sorted(removed))


def _typed_members(rule: Behavior) -> set[tuple[str, object]]:
    arguments = {(name, declared.type) for name, declared in declarations(rule.settings).items()}
    return {*arguments, *rule.column_types.items()}


def _least_used_color(name: str) -> str:
    """A rule that is defined again keeps its colour."""
    if name in _registry and _registry[name].color in RULE_COLORS:
        return _registry[name].color
    taken = [each.color for each in _registry.values()]
    return min(RULE_COLORS, key=taken.count)


def _check_names(new: Behavior) -> None:
    built_in = [each for each in _registry.values() if each.is_built_in]
    if any(new.name == each.name for each in built_in):
        raise Flock3DError(f"the rule {new.name} has a built-in one's name; rename it, and add replaces='{new.name}'")
    for name in new.state:
        if name in RESERVED_NAMES or any(name in each.state for each in built_in) or not str(name).isidentifier():
            raise Flock3DError(f"the rule {new.name}: its state cannot be named '{name}'; choose another word")
    for name in set(new.replaces) - _registry.keys():
        advice = (
            f"it is now named '{RENAMED[name]}'" if name in RENAMED else f"use any of {', '.join(sorted(_registry))}"
        )
        raise Flock3DError(f"the rule {new.name} cannot replace '{name}': {advice}")
