"""Migrating a scene file from an earlier release, so that it keeps its meaning.

One key has been replaced: `model.flap = true` meant `motion = "flap"` unless a motion was set. A species inherited each
of the two keys separately, and an event could change either. So the migration tracks both through every change in
order, and rewrites each change to set `motion` alone.

Malformed values are left as they are, for validation to report.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeGuard

from pydantic import TypeAdapter, ValidationError

from flock3d.core.errors import Flock3DError
from flock3d.scene.events.schedule import due_step
from flock3d.scene.keys import Changes, flatten
from flock3d.scene.settings import Event, Scene
from flock3d.scene.settings.shot import Shot

MODEL_KEY = re.compile(r"(?P<model>(flock|predators|species\.\w+)\.model)\.(?P<name>flap|motion)")
TABLES_WITH_MODELS = ("flock", "predators", "species", "compare")
FLOCK_MODEL = "flock.model"
COMPARE_SET = "compare.set"
UNSET: list[Any] = []  # TOML has no null

_BOOLEAN = TypeAdapter(bool)  # accepts what the old setting did, such as 1 and "yes"

State = dict[str, Any]  # the `flap` and `motion` keys that are set, with their values


def migrate(table: Changes) -> dict[str, Any]:
    """Rewrite a scene file's table with the current keys. Some keys of the result are dotted."""
    initial = flatten({key: value for key, value in table.items() if key.split(".")[0] in TABLES_WITH_MODELS})
    rest = {key: value for key, value in table.items() if key.split(".")[0] not in TABLES_WITH_MODELS}
    events = rest.get("events")
    if _is_list_of_tables(events):
        order = _firing_order(events, table.get("shot", {}), table.get("dt", Scene().dt))
        rest["events"] = _migrate_sequence(initial, events, order)
    steps = rest.get("lesson")
    if _is_list_of_tables(steps):
        steps = _migrate_sequence(initial, steps, range(len(steps)))
        rest["lesson"] = [_migrate_control(step) for step in steps]
    return _Rewriter().rewrite(initial) | rest


class _Rewriter:
    """Rewrites successive changes, tracking the values that the old keys have after each."""

    def __init__(self) -> None:
        self._state: State = {}
        self._old_compare_set: Changes = {}  # as the file has it
        self._new_compare_set: Changes = {}  # as the rewritten changes have left it

    def rewrite(self, changes: Changes) -> dict[str, Any]:
        rewritten = _rewrite_changes(changes, self._state)
        self._state = _apply(self._state, changes)
        if isinstance(changes.get(COMPARE_SET), Mapping):
            self._old_compare_set = self._new_compare_set = flatten(changes[COMPARE_SET])
        # The second flock's changes apply on top of the first flock's settings, so any change may alter their meaning.
        compare_set = _rewrite_changes(self._old_compare_set, self._state)
        if compare_set != self._new_compare_set:
            self._new_compare_set = compare_set
            rewritten[COMPARE_SET] = compare_set
        return rewritten


def _migrate_sequence(initial: Changes, items: list[Any], order: Iterable[int]) -> list[Any]:
    """Rewrite the `set` of each event or lesson step, in the order given. One that needs no rewriting is untouched."""
    rewriter = _Rewriter()
    rewriter.rewrite(initial)
    items = list(items)
    for index in order:
        if isinstance(items[index].get("set"), Mapping):
            old = flatten(items[index]["set"])
            new = rewriter.rewrite(old)
            if new != old:
                items[index] = {**items[index], "set": new}
    return items


def _rewrite_changes(changes: Changes, before: State) -> dict[str, Any]:
    """Equivalent changes that set `motion` and never `flap`."""
    wanted = _effective_motions(_apply(before, changes))
    rewritten = {}
    for key, value in changes.items():
        match = _match_model_key(key, value)
        if match:
            motion_key = f"{match['model']}.motion"
            rewritten[motion_key] = wanted.get(motion_key, UNSET)
        else:
            rewritten[key] = value
    # A change to the flock's model can also alter the motion that a species needs.
    reached = _apply(_effective_motions(before), rewritten)
    corrections = {key: wanted.get(key, UNSET) for key in reached | wanted if reached.get(key) != wanted.get(key)}
    return rewritten | corrections


def _apply(state: State, changes: Changes) -> State:
    state = dict(state)
    for key, value in changes.items():
        match = _match_model_key(key, value)
        if value == UNSET:  # removes a key, or a species' whole table
            state = {other: each for other, each in state.items() if not f"{other}.".startswith(f"{key}.")}
        elif match:
            state[key] = _BOOLEAN.validate_python(value) if match["name"] == "flap" else value
    return state


def _effective_motions(state: State) -> State:
    """The `motion` keys that mean what the `flap` and `motion` keys of `state` meant together."""
    motions = {key: value for key, value in state.items() if key.endswith(".motion")}
    for key, flaps in state.items():
        model, _, name = key.rpartition(".")
        inherits = model.startswith("species.")
        inherits_motion = inherits and f"{FLOCK_MODEL}.motion" in state
        if name != "flap" or inherits_motion:
            continue
        if flaps:
            motions.setdefault(f"{model}.motion", "flap")
        elif inherits and state.get(f"{FLOCK_MODEL}.flap"):
            motions.setdefault(f"{model}.motion", "none")
    return motions


def _match_model_key(key: str, value: Any) -> re.Match[str] | None:
    """Match a `flap` or `motion` key. A `flap` whose value is not a boolean does not match."""
    match = MODEL_KEY.fullmatch(key)
    if match and match["name"] == "flap" and value != UNSET:
        try:
            _BOOLEAN.validate_python(value)
        except ValidationError:
            return None
    return match


def _migrate_control(step: Changes) -> Changes:
    match = MODEL_KEY.fullmatch(str(step.get("control")))
    return {**step, "control": f"{match['model']}.motion"} if match else step


def _firing_order(events: list[Any], shot: Any, dt: Any) -> list[int]:
    """The indices of unvalidated events in firing order, or in file order if a time or `dt` is invalid."""
    try:
        timing = Shot.model_validate(shot)
        steps = [due_step(Event(time=each.get("time"), frame=each.get("frame")), timing, float(dt)) for each in events]
    except (ValueError, TypeError, ArithmeticError, Flock3DError):
        return list(range(len(events)))
    return sorted(range(len(events)), key=steps.__getitem__)


def _is_list_of_tables(value: object) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and all(isinstance(item, Mapping) for item in value)
