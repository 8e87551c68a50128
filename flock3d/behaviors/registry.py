"""`@behavior` and `@integrator`, and the rules of both kinds that this process knows."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar, overload

from flock3d.behaviors.behavior import Behavior, define_behavior
from flock3d.behaviors.integrator import Integrator, define_integrator
from flock3d.behaviors.rule import Function, Rule
from flock3d.behaviors.state_names import name_fault, title_fault
from flock3d.core.declarations import Names, Section, declarations
from flock3d.core.errors import Flock3DError, did_you_mean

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
_registry: Mapping[str, Rule] = {}

SomeRule = TypeVar("SomeRule", bound=Rule)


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

    def define(function: Function) -> Behavior:
        color = options.get("color") or _least_used_color(function.__name__)
        with_color: dict[str, Any] = {**options, "color": color}
        return define_behavior(function, **with_color)

    _check_options("behavior", options, define_behavior)
    register = partial(_register, "behavior", define)
    return register if function is None else register(function)


@overload
def integrator(function: Function, /) -> Integrator: ...
@overload
def integrator(**options: Any) -> Callable[[Function], Integrator]: ...
def integrator(function: Function | None = None, /, **options: Any) -> Any:
    """Make a function of a bird and the force on it into a choice for `flock.flight`.

    It returns the new velocity in m/s, or a `Motion`. Its other arguments become settings. The options are:

    - `state`: what each bird remembers, with the initial values;
    - `particle`: by default the force is the plain sum of the rules, and walls reflect. With False the rules share
      the budget, and the bird steers away from walls.
    """
    _check_options("integrator", options, define_integrator)
    register = partial(_register, "integrator", partial(define_integrator, **options))
    return register if function is None else register(function)


def _check_options(decorator: str, options: Mapping[str, Any], define: Function) -> None:
    _, *known = inspect.signature(define).parameters
    for option in options.keys() - known:
        advice = did_you_mean(option, known) or f"use {', '.join(known)}"
        raise Flock3DError(f"@{decorator} has no option '{option}': {advice}")


def _register(decorator: str, define: Callable[[Function], Rule], function: Function) -> Rule:
    if not inspect.isfunction(function) or not function.__name__.isidentifier():
        raise Flock3DError(f"@{decorator} goes above a def, and its options are given by name, as in state={{...}}")
    new = define(function)
    if not new.is_built_in:
        _check_names(new)
    restore({**_registry, new.name: new})
    return new


def registered() -> Mapping[str, Rule]:
    return _registry


def registered_of(kind: type[SomeRule]) -> dict[str, SomeRule]:
    return {name: each for name, each in _registry.items() if isinstance(each, kind)}


def registered_behaviors() -> list[Behavior]:
    return list(registered_of(Behavior).values())


def restore(rules: Mapping[str, Rule]) -> None:
    """Go back to an earlier result of `registered`."""
    global _registry
    _registry = rules


def user_rule_names(kind: type[Rule] = Behavior) -> Names:
    """The rules that a scene can name under [behaviors], or under [integrators]."""
    return tuple(name for name, each in registered_of(kind).items() if not each.is_built_in)


def channel_names() -> Names:
    """The state of all users' rules."""
    return tuple(dict.fromkeys(channel for name in user_rule_names(Rule) for channel in _registry[name].state))


def settings_of(kind: type[Rule], name: str) -> type[Section]:
    """The keys of the table [behaviors.NAME] or [integrators.NAME]."""
    rule = _registry.get(name)
    if rule and rule.is_built_in:
        raise Flock3DError(f"'{name}' is built in, and is not set under [{kind.table}]")
    if isinstance(rule, kind):
        return rule.settings
    if rule:
        raise Flock3DError(f"'{name}' is set under [{rule.table}], and not under [{kind.table}]")
    rules = user_rule_names(kind)
    loaded = f" Those loaded are {', '.join(rules)}." if rules else ""
    raise Flock3DError(
        f"the {kind.noun} '{name}' is not loaded: open its file in the window, name that with --plugin, or in Python "
        f"import it first.{loaded}"
    )


def removed_since(before: Mapping[str, Rule]) -> Names:
    """The rules, arguments and state of an earlier registry that are now gone, or of another type."""
    removed: list[str] = []
    for name, old in before.items():
        if type(_registry.get(name)) is type(old):
            removed += (f"{name}.{member}" for member, _ in _typed_members(old) - _typed_members(_registry[name]))
        else:
            removed.append(name)
    return tuple(sorted(removed))


def _typed_members(rule: Rule) -> set[tuple[str, object]]:
    arguments = {(name, declared.type) for name, declared in declarations(rule.settings).items()}
    return {*arguments, *rule.column_types.items()}


def _least_used_color(name: str) -> str:
    """A rule that is defined again keeps its colour."""
    colors = {each.name: each.color for each in registered_behaviors()}
    return colors[name] if colors.get(name) in RULE_COLORS else min(RULE_COLORS, key=list(colors.values()).count)


def _check_names(new: Rule) -> None:
    owner = f"the {new.noun} {new.name}"
    built_in = [each for each in _registry.values() if each.is_built_in]
    namesake = _registry.get(new.name)
    if namesake and namesake.is_built_in:
        can_replace = isinstance(new, Behavior) and isinstance(namesake, Behavior)
        advice = f", and add replaces='{new.name}'" if can_replace else ""
        raise Flock3DError(f"{owner} has a built-in one's name; rename it{advice}")
    if namesake and type(namesake) is not type(new):
        raise Flock3DError(f"{owner} has the name of the {namesake.noun} {new.name}; rename one of them")
    fault = next(filter(None, (name_fault(name, built_in) for name in new.state)), None) or title_fault([new])
    if fault:
        raise Flock3DError(f"{owner}: {fault}")
    if isinstance(new, Behavior):
        _check_replaced(new)


def _check_replaced(new: Behavior) -> None:
    known = registered_of(Behavior)
    for name in set(new.replaces) - known.keys():
        advice = f"it is now named '{RENAMED[name]}'" if name in RENAMED else f"use any of {', '.join(sorted(known))}"
        raise Flock3DError(f"the rule {new.name} cannot replace '{name}': {advice}")
