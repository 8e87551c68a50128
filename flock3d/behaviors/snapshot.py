"""A user's rule with its globals, closures and helpers bound as they are now, whatever they are later."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from types import CellType, CodeType, FunctionType
from typing import Any

from flock3d.behaviors.registry import Behavior


def snapshot_of(behavior: Behavior) -> Behavior:
    """Objects are shared and not copied. It is the trace that holds what was in them."""
    snapshot: Behavior = _Copier(behavior.function.__globals__).copy(behavior)
    return snapshot


class _Globals(dict[str, Any]):
    """Those that the code names. One that it looks up by other means, or that is defined later, is bound when read."""

    def __init__(self, live: dict[str, Any]) -> None:
        super().__init__({name: value for name, value in list(live.items()) if name.startswith("__")})
        self._live = live

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, self._live[name])


class _Copier:
    """It copies the functions of one module, and keeps what they share shared."""

    def __init__(self, live: dict[str, Any]) -> None:
        self._live, self._globals = live, _Globals(live)
        self._functions: dict[FunctionType, FunctionType] = {}
        self._cells: dict[int, CellType] = {}

    def copy(self, value: Any) -> Any:
        if isinstance(value, Behavior):
            return replace(value, function=self.copy(value.function), when=tuple(map(self.copy, value.when)))
        if not inspect.isfunction(value) or value.__globals__ is not self._live:
            return value
        return self._functions.get(value) or self._function(value)

    def _function(self, original: FunctionType) -> FunctionType:
        closure = original.__closure__ or ()
        cells = tuple(self._cells.setdefault(id(cell), CellType()) for cell in closure)
        function = FunctionType(original.__code__, self._globals, original.__name__, original.__defaults__, cells)
        function.__kwdefaults__, function.__module__ = original.__kwdefaults__, original.__module__
        vars(function).update(vars(original))
        self._functions[original] = function  # before what it names, which may be itself
        for cell, source in zip(cells, closure, strict=True):
            with suppress(ValueError):  # not yet bound
                cell.cell_contents = self.copy(source.cell_contents)
        for name in self._live.keys() & set(_names_in(original.__code__)):
            self._globals[name] = self.copy(self._live[name])
        return function


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names_in(inner)
