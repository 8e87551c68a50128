"""Rewriting the table of a scene file from an earlier release, so that it means what it meant then.

`model.flap = true` stood for `motion = "flap"` while no motion was set. A species inherited each key by itself, and an
event could change either, so the two are followed through every change in order.

What is malformed is left as it is, for validation to refuse.
"""

import re
from collections.abc import Mapping
from typing import Any, TypeGuard

from pydantic import TypeAdapter, ValidationError

from flock3d.scene.events.schedule import due_step
from flock3d.scene.keys import Changes, flatten
from flock3d.scene.settings import Event, Scene

MODEL_KEY = re.compile(r"(?P<model>(flock|predators|species\.\w+)\.model)\.(?P<name>flap|motion)")
FLOCKS_MODEL = "flock.model"
COMPARED = "compare.set"
UNSET: list[Any] = []  # TOML has no null

_SWITCH = TypeAdapter(bool)

State = dict[str, Any]  # the values of `flap` and `motion` that are set, by dotted key


def migrated(table: Changes) -> dict[str, Any]:
    """The table with today's keys, some of them dotted."""
    holders = ("flock", "predators", "species", "compare")
    flat = flatten({key: value for key, value in table.items() if key.split(".")[0] in holders})
    rest = {key: value for key, value in table.items() if key.split(".")[0] not in holders}
    if _is_tables(events := rest.get("events")):
        rest["events"] = _in_turn(flat, events, _firing_order(events, table.get("dt", Scene().dt)))
    if _is_tables(steps := rest.get("lesson")):
        rest["lesson"] = [_with_control(step) for step in _in_turn(flat, steps, list(range(len(steps))))]
    return _Timeline().rewritten(flat) | rest


class _Timeline:
    """The old keys as successive changes leave them."""

    def __init__(self) -> None:
        self._state: State = {}
        self._compared: Changes = {}  # as the file has it
        self._compared_anew: Changes = {}

    def rewritten(self, changes: Changes) -> dict[str, Any]:
        """The second flock's changes rest on the first's settings, so a change to those may alter them too."""
        new = _rewritten(changes, self._state)
        self._state = _applied(self._state, changes)
        is_replaced = isinstance(changes.get(COMPARED), Mapping)
        if is_replaced:
            self._compared = self._compared_anew = flatten(changes[COMPARED])
        compared = _rewritten(self._compared, self._state)
        if compared != self._compared_anew:
            new[COMPARED] = self._compared_anew = compared
        return new


def _in_turn(opening: Changes, items: list[Any], order: list[int]) -> list[Any]:
    """Events, or a lesson's steps. One that needs no rewriting keeps its form."""
    timeline, items = _Timeline(), list(items)
    timeline.rewritten(opening)
    for index in order:
        if isinstance(items[index].get("set"), Mapping):
            old = flatten(items[index]["set"])
            new = timeline.rewritten(old)
            if new != old:
                items[index] = {**items[index], "set": new}
    return items


def _rewritten(changes: Changes, before: State) -> dict[str, Any]:
    """Changes that set `motion` alone, to the same effect."""
    wanted = _motions(_applied(before, changes))
    new = {}
    for key, value in changes.items():
        if match := _model_key(key, value):
            motion = f"{match['model']}.motion"
            new[motion] = wanted.get(motion, UNSET)
        else:
            new[key] = value
    reached = _applied(_motions(before), new)
    return new | {key: wanted.get(key, UNSET) for key in reached | wanted if reached.get(key) != wanted.get(key)}


def _applied(state: State, changes: Changes) -> State:
    state = dict(state)
    for key, value in changes.items():
        if value == UNSET:  # a key, or a whole table of a species
            state = {held: each for held, each in state.items() if not f"{held}.".startswith(f"{key}.")}
        elif match := _model_key(key, value):
            state[key] = _SWITCH.validate_python(value) if match["name"] == "flap" else value
    return state


def _motions(state: State) -> State:
    motions = {key: value for key, value in state.items() if key.endswith(".motion")}
    for key, flaps in state.items():
        model, _, name = key.rpartition(".")
        inherits = model.startswith("species.")
        if name != "flap" or (inherits and f"{FLOCKS_MODEL}.motion" in state):
            continue
        if flaps:
            motions.setdefault(f"{model}.motion", "flap")
        elif inherits and state.get(f"{FLOCKS_MODEL}.flap"):
            motions.setdefault(f"{model}.motion", "none")
    return motions


def _model_key(key: str, value: Any) -> re.Match[str] | None:
    match = MODEL_KEY.fullmatch(key)
    if match and match["name"] == "flap" and value != UNSET:
        try:
            _SWITCH.validate_python(value)
        except ValidationError:
            return None
    return match


def _with_control(step: Changes) -> Changes:
    match = MODEL_KEY.fullmatch(str(step.get("control")))
    return {**step, "control": f"{match['model']}.motion"} if match else step


def _firing_order(events: list[Any], dt: Any) -> list[int]:
    try:
        steps = [due_step(Event(time=event.get("time", 0)), float(dt)) for event in events]
    except (ValueError, TypeError, ArithmeticError):
        return list(range(len(events)))
    return sorted(range(len(events)), key=steps.__getitem__)


def _is_tables(value: Any) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and all(isinstance(item, Mapping) for item in value)
