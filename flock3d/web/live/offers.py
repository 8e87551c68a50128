"""Which settings a page offers, and how each reaches the step: as an argument, by another plan, or by a new start."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from flock3d.core.declarations import declarations
from flock3d.core.errors import Flock3DError
from flock3d.core.lookup import change_scope, get_setting
from flock3d.scene.events.schedule import is_command
from flock3d.scene.keys import flatten, plain, with_changes
from flock3d.scene.labels import describe_key
from flock3d.scene.settings import RULES, Scene
from flock3d.scene.settings.species import FLOCK, PREDATORS

MAX_PLANS = 1024  # combinations of the switches
SIZE, SEED, PREDATOR_COUNT = "flock.count", "seed", "predators.count"
# The step reads these only as arguments of its formulas. At 0, a gain also switches its behaviour off.
GAINS = (*(f"{rule}.weight" for rule in (*RULES, "goal", "roost", "turn_copying")), "flock.noise")
ARGUMENTS = (*GAINS, *(f"{rule}.radius" for rule in RULES), "vicsek.noise")
NUMBER_KINDS = ("number", "whole", "vector")


class NotLiveError(Flock3DError):
    """The scene needs Python between its steps. The message is a clause that says why."""


@dataclass(frozen=True)
class Offers:
    arguments: list[str]  # keys that take any value, which the page writes into the formulas' arguments
    axes: dict[str, list[Any]]  # by key, the values that have a plan each. For a gain, 1 stands for any but 0
    named: dict[str, list[Any]]  # the values that the scene's lesson, events and comparison give each key
    asks_for_seeds: bool  # a step of its lesson does

    @classmethod
    def of(cls, scene: Scene) -> "Offers":
        named = _named_values(scene)
        keys = list(dict.fromkeys([*_usual_keys(scene), *named, *_lesson_controls(scene)]))
        arguments = [key for key in keys if _is_argument(key)]
        axes: dict[str, list[Any]] = {}
        for key in keys:
            declared = get_setting(Scene, key)
            if key in GAINS:
                axes[key] = [0, 1]
            elif declared.kind == "switch":
                axes[key] = [False, True]
            elif key not in (*arguments, SIZE, SEED):
                every_choice = declared.choices if _is_users(key) else ()
                axes[key] = _distinct([plain(scene.get(key)), *named.get(key, ()), *every_choice])
        optional = [key for key in axes if _is_users(key) and key not in named]
        optional.sort(key=lambda key: key.endswith(".enabled") and scene.get(key))  # the least missed come last
        while math.prod(map(len, axes.values())) > MAX_PLANS:
            if not optional:
                raise NotLiveError(f"what its events and lesson change has over {MAX_PLANS:,} combinations")
            del axes[optional.pop()]
        return cls(arguments, axes, named, any(step.control == SEED for step in scene.lesson))

    def describe(self, key: str) -> dict[str, Any]:
        """For the page's control."""
        declared = get_setting(Scene, key)
        is_choice = key not in self.arguments and declared.kind != "switch"
        return {
            "label": describe_key(key),
            "help": declared.help,
            "unit": declared.meta.unit,
            "kind": "choice" if is_choice else declared.kind,
            "within": declared.meta.within,
            "slider": declared.meta.slider,
            "choices": self.axes.get(key) if is_choice else None,
            "restarts": key in (SIZE, SEED),
        }


def flight_changes(changes: dict[str, Any], scene: Scene) -> dict[str, Any]:
    """Those that alter a run, with the values that they come to. The viewer handles the rest."""
    flat = {key: value for key, value in flatten(changes).items() if _alters_a_run(key)}
    changed = with_changes(scene, flat)
    for key, value in flat.items():
        if value is None or _is_table_or_path(key) or is_command(key):
            raise NotLiveError(f"it sets {key} as it runs")
    # Setting any argument of a rule switches that on.
    switches = (f"{key.rpartition('.')[0]}.enabled" for key in flat if ".behaviors." in f".{key}")
    return {key: plain(changed.get(key)) for key in (*switches, *flat)}


def _is_table_or_path(key: str) -> bool:
    """A page would have to list a path among its choices, and must not reveal one."""
    declared = get_setting(Scene, key)
    return declared.kind in ("table", "tables", "named") or declared.meta.is_path


def _alters_a_run(key: str) -> bool:
    return key != "compare.enabled" and change_scope(Scene, key) != "view"


def _named_values(scene: Scene) -> dict[str, list[Any]]:
    for event in scene.events:
        changes = flight_changes(event.set, scene)
        when = f"its event at {event.when}"
        if event.state:
            raise NotLiveError(f"{when} sets the birds' state")
        if changes and event.over:
            raise NotLiveError(f"{when} eases {next(iter(changes))}")
        for key in changes.keys() & {SIZE, PREDATOR_COUNT}:
            raise NotLiveError(f"{when} changes {key}")
    for key in flight_changes(scene.compare.set, scene).keys() & {SIZE, SEED, PREDATOR_COUNT}:
        raise NotLiveError(f"its second flock has another {key}")

    named: dict[str, list[Any]] = {}
    for changes in (scene.compare.set, *(each.set for each in scene.events), *(each.set for each in scene.lesson)):
        for key, value in flight_changes(changes, scene).items():
            if key != SEED and (change_scope(Scene, key) != "live" or _is_fixed_in_a_page(key)):
                raise NotLiveError(f"it changes {key} as it runs")
            named[key] = _distinct([*named.get(key, ()), value])
    return named


def _is_fixed_in_a_page(key: str) -> bool:
    return key == "engine" or key.startswith("compare.") or key.endswith(".display_scale")


def _usual_keys(scene: Scene) -> Iterator[str]:
    yield from (SIZE, SEED)
    yield from (f"{rule}.{name}" for rule in RULES for name in ("enabled", "weight", "radius"))
    if scene.flock.rules == "vicsek":
        yield "vicsek.noise"
    if scene.goal.weight:
        yield "goal.weight"
    yield "perching.stop_mode"
    for name, prefix in ((FLOCK, ""), (PREDATORS, "predators.")):
        for rule in scene.all_species[name].user_rules:
            for argument, declared in declarations(rule.settings).items():
                if declared.kind != "text":
                    yield f"{prefix}{rule.table}.{rule.name}.{argument}"


def _lesson_controls(scene: Scene) -> list[str]:
    return [step.control for step in scene.lesson if step.control in ARGUMENTS]


def _is_users(key: str) -> bool:
    return ".behaviors." in f".{key}" or ".integrators." in f".{key}"


def _is_argument(key: str) -> bool:
    return key in ARGUMENTS or (_is_users(key) and get_setting(Scene, key).kind in NUMBER_KINDS)


def _distinct(values: list[Any]) -> list[Any]:
    return [value for index, value in enumerate(values) if value not in values[:index]]
