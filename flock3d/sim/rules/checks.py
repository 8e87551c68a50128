"""Refusing a user's rule whose trace would not mean what the rule says, or that does nothing at all."""

import dis
import itertools
import random
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from inspect import getattr_static
from itertools import islice
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple, get_args, get_origin

import numpy as np

from flock3d.behaviors.registry import Behavior
from flock3d.core.errors import RuleError
from flock3d.engine.trace import Trace, trace
from flock3d.engine.values.aliasing import is_library
from flock3d.sim import rule_errors
from flock3d.sim.context import Context
from flock3d.sim.kernels.steering import Steer

GENERATORS = (np.random.Generator, np.random.RandomState, np.random.BitGenerator, random.Random)
CONTAINERS = (dict, list, tuple)
MOST_ITEMS = 100  # of a list or a dict, that are searched for a generator
MOST_VARIANTS = 256  # of a rule's switches, that are tried

DRAWS = "it draws from a generator, which would give all birds one number; write bird.random()"
UNSTEADY = (
    "it gives another formula each time that it is called, as a clock, a counter or a random generator makes it do; "
    "write bird.time, bird.set(...) or bird.random()"
)
IDLE = "it neither returns nor sets anything; end it with `return` and a vector, if only flock3d.vec(0, 0, 0)"


def vetted_trace(steer: Steer, context: Context) -> Trace:
    """It is traced twice. A generator that serves both times, or that takes entropy, is drawn from."""
    rule = next(each for each in (steer.behavior, *steer.replaced_by) if not each.is_built_in)
    with _GeneratorWatch(rule).watching() as before:
        first = trace(steer, context)
    with _GeneratorWatch(rule).watching() as after:
        second = trace(steer, context)
    for identity in before.keys() & after.keys():
        raise rule_errors.fault(rule, DRAWS, before[identity][1])
    if first.digest != second.digest:
        raise rule_errors.fault(rule, UNSTEADY)
    if rule is steer.behavior and not _acts(first, rule) and not _may_act(steer, context):
        raise rule_errors.fault(rule, IDLE)
    return first


def check_shared_state(rules: Iterable[Behavior]) -> None:
    """Rules that name the same state share it, which they can only if they declare it alike."""
    for first, second in itertools.combinations(dict.fromkeys(rules), 2):
        for name in first.state.keys() & second.state.keys():
            if not np.array_equal(first.state[name], second.state[name]):
                reason = f"{first.name} has a state '{name}' too, which starts otherwise; rename one of them"
                raise rule_errors.fault(second, reason, second.function.__code__.co_firstlineno)


def _acts(traced: Trace, rule: Behavior) -> bool:
    return bool(traced.note) or any(column in rule.state for column, _ in traced.writes)


def _may_act(steer: Steer, context: Context) -> bool:
    """Under other settings of its switches. Free words cannot all be tried, so for those its code is read."""
    rule = steer.behavior
    kinds = {name: field.annotation for name, field in rule.settings.model_fields.items() if name != "enabled"}
    if str in kinds.values():
        return _returns_or_sets(rule.function.__code__)
    choices = {name: get_args(kind) for name, kind in kinds.items() if get_origin(kind) is Literal}
    choices |= {name: (False, True) for name, kind in kinds.items() if kind is bool}
    for values in islice(itertools.product(*choices.values()), MOST_VARIANTS):
        arguments = context.arguments[rule.name].model_copy(update=dict(zip(choices, values, strict=True)))
        try:
            if _acts(trace(Steer(rule, ()), replace(context, arguments={rule.name: arguments})), rule):
                return True
        except RuleError:  # it tries to, and will be told of that when the switch is set
            return True
    return False


def _returns_or_sets(code: CodeType) -> bool:
    for before, each in itertools.pairwise(dis.get_instructions(code)):
        result = each if each.opname == "RETURN_CONST" else before
        is_none = result.opname.endswith("CONST") and result.argval is None
        if each.opname.startswith("RETURN") and not is_none:
            return True
    return "set" in code.co_names


class _GeneratorWatch:
    """Notes the generators that the lines of a rule and its helpers name as they run."""

    def __init__(self, rule: Behavior) -> None:
        self._rule = rule
        self._found: dict[int, tuple[object, int | None]] = {}  # by identity, with the rule's line

    @contextmanager
    def watching(self) -> Iterator[dict[int, tuple[object, int | None]]]:
        debugger = sys.gettrace()
        sys.settrace(self._on_event)
        try:
            yield self._found
        finally:
            sys.settrace(debugger)

    def _on_event(self, frame: FrameType, event: str, _: object) -> Any:
        if is_library(frame):
            return None
        if event == "call" and isinstance(frame.f_locals.get("self"), random.SystemRandom):
            self._note(random.SystemRandom)
        for names in _dotted_names(frame.f_code).get(frame.f_lineno, ()) if event == "line" else ():
            for named in _objects_along(names, frame):
                for generator in _generators_in(named):
                    self._note(generator)
        return self._on_event

    def _note(self, generator: object) -> None:
        if line := rule_errors.current_line(self._rule):
            self._found.setdefault(id(generator), (generator, line))


class _Key(NamedTuple):
    """A constant subscript."""

    key: Any


@lru_cache(maxsize=1024)
def _dotted_names(code: CodeType) -> dict[int | None, list[list[Any]]]:
    """By line, each name that is read and the attributes and keys that follow it, as in np.random.normal."""
    by_line: dict[int | None, list[list[Any]]] = {}
    names: list[Any] = []
    for each, following in itertools.pairwise(dis.get_instructions(code)):
        if each.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            names.append(each.argval)
        elif each.opname in ("LOAD_CONST", "LOAD_SMALL_INT") and _is_subscript(following):
            names.append(_Key(each.argval))
        elif each.opname.startswith(("LOAD_GLOBAL", "LOAD_FAST", "LOAD_DEREF")):
            for name in each.argval if isinstance(each.argval, tuple) else [each.argval]:
                names = [name]
                by_line.setdefault(each.positions and each.positions.lineno, []).append(names)
        elif not (_is_subscript(each) and names and type(names[-1]) is _Key):
            names = []
    return by_line


def _is_subscript(instruction: dis.Instruction) -> bool:
    return instruction.opname == "BINARY_SUBSCR" or instruction.argrepr == "[]"


def _objects_along(names: list[Any], frame: FrameType) -> Iterator[object]:
    """It runs no code of theirs."""
    with suppress(LookupError, AttributeError, TypeError):
        found = (frame.f_locals if names[0] in frame.f_locals else frame.f_globals)[names[0]]
        yield found
        for name in names[1:]:
            if type(name) is _Key:
                found = found[name.key] if type(found) in CONTAINERS else None
            else:
                found = getattr_static(found, name)
            yield found


def _generators_in(named: Any) -> list[object]:
    """Itself, the one whose method it is, or its items if they all are generators."""
    items = named.values() if type(named) is dict else named if type(named) in CONTAINERS else [named]
    owners = [getattr(each, "__self__", each) if callable(each) else each for each in islice(items, MOST_ITEMS)]
    return owners if all(isinstance(each, GENERATORS) for each in owners) else []
