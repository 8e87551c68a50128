"""Finding the random generators that a rule uses, by following the names on each line that it runs."""

import dis
import itertools
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from inspect import getattr_static
from itertools import islice
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from flock3d.behaviors.rule import Rule
from flock3d.engine.values.aliasing import is_library
from flock3d.sim.rule_errors import current_line, with_rewrite

GENERATORS = (np.random.Generator, np.random.RandomState, np.random.BitGenerator, random.Random)
CONTAINERS = (dict, list, tuple)
MAX_ITEMS = 100  # of a list or a dict, that are searched for a generator


class GeneratorWatch:
    """Records the generators that a rule and its helpers name as they run, through `sys.settrace`."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._found: dict[int, tuple[object, int | None]] = {}  # by `id`, with the rule's line
        self._is_paused = False

    @contextmanager
    def watching(self) -> Iterator[dict[int, tuple[object, int | None]]]:
        debugger = sys.gettrace()
        sys.settrace(self._on_event)
        try:
            yield self._found
        finally:
            sys.settrace(debugger)

    def _on_event(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code is with_rewrite.__code__:  # it walks the whole file's syntax tree, which is slow to watch
            self._is_paused = event != "return"
            return self._on_event
        if self._is_paused or is_library(frame):
            return None
        if event == "call" and isinstance(frame.f_locals.get("self"), random.SystemRandom):
            self._record(random.SystemRandom)
        if event != "line":
            return self._on_event
        for names in _dotted_names(frame.f_code).get(frame.f_lineno, ()):
            for named in _objects_along(names, frame):
                for generator in _generators_in(named):
                    self._record(generator)
        return self._on_event

    def _record(self, generator: object) -> None:
        line = current_line(self._rule)
        if line:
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
    """The object at each step of a dotted name. This runs no property or other code of the user's."""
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
    """The object itself, the owner of a bound method, or a container's items, if all of those are generators."""
    items = named.values() if type(named) is dict else named if type(named) in CONTAINERS else [named]
    owners = [getattr(each, "__self__", each) if callable(each) else each for each in islice(items, MAX_ITEMS)]
    return owners if all(isinstance(each, GENERATORS) for each in owners) else []
