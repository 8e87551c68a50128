"""A deep copy of a user's rule with everything that it reads, so that later changes to its globals cannot alter a run.

`copy.deepcopy` would not do, since it shares functions, classes and modules. Those are copied here if they are the
user's, as far as the code names them. Libraries and their objects are shared.
"""

import builtins
import copy
import inspect
import sys
from abc import ABCMeta
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import CellType, CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from flock3d.behaviors.behavior import Behavior
from flock3d.behaviors.integrator import Integrator
from flock3d.behaviors.rule import Rule
from flock3d.engine.values.branching import BRANCHLESS_BUILTINS

LIBRARIES = {"flock3d", "numpy", *sys.stdlib_module_names}
LIBRARY_FOLDERS = {"site-packages", "dist-packages"}


def snapshot_of(rule: Rule) -> Rule:
    snapshot: Rule = _Copier(rule.function.__globals__).copy(rule)
    return snapshot


class _Globals(dict[str, Any]):
    """A copy of the globals that the code names. Any other, such as one defined later, is bound when first read."""

    def __init__(self, live: dict[str, Any]) -> None:
        super().__init__({name: value for name, value in list(live.items()) if name.startswith("__")})
        self["__builtins__"] = vars(builtins) | BRANCHLESS_BUILTINS
        self.live = live

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, self.live[name])


class _Copier:
    """Copies each object once, so that aliases stay aliases."""

    def __init__(self, home: dict[str, Any]) -> None:
        self._home = home  # the globals of the rule, which count as the user's wherever they are installed
        self._copies: dict[int, tuple[Any, Any]] = {}  # by `id`; holding the original keeps that unique
        self._modules: dict[int, _Globals] = {}
        self._names: set[str] = set()  # every global and attribute name in the copied code

    def copy(self, value: Any) -> Any:
        if id(value) not in self._copies:
            self._memoize(value, self._copy_new(value))
        return self._copies[id(value)][1]

    def _memoize(self, original: Any, clone: Any) -> Any:
        """Memoize a copy. Call this before copying the original's contents, which may refer back to it."""
        return self._copies.setdefault(id(original), (original, clone))[1]

    def _copy_new(self, value: Any) -> Any:
        kind = type(value)
        if kind is Behavior and not value.is_built_in:
            return replace(value, function=self.copy(value.function), when=self.copy(value.when))
        if kind is Integrator and not value.is_built_in:
            return replace(value, function=self.copy(value.function))
        if kind in (np.ndarray, set):
            return value.copy()
        if kind in (list, dict):
            return self._container(value)
        if kind is tuple:
            return tuple(map(self.copy, value))
        if kind is partial:
            return partial(self.copy(value.func), *self.copy(value.args), **self.copy(value.keywords))
        if kind is MethodType:
            return MethodType(self.copy(value.__func__), self.copy(value.__self__))
        if kind in (staticmethod, classmethod):
            return kind(self.copy(value.__func__))
        if kind is property:
            return property(self.copy(value.fget), value.fset)
        if kind is FunctionType and self._is_users(value.__globals__):
            return self._function(value)
        if kind is ModuleType and self._is_users(vars(value)):
            return self._module(value)
        if self._is_users_class(value):
            return self._class(value)
        if kind is SimpleNamespace or (self._is_users_class(kind) and hasattr(value, "__dict__")):
            return self._instance(value)
        return value

    def _container(self, original: Any) -> Any:
        clone = self._memoize(original, original.copy())
        for key in range(len(clone)) if type(clone) is list else list(clone):
            clone[key] = self.copy(clone[key])
        return clone

    def _function(self, original: FunctionType) -> FunctionType:
        closure = original.__closure__ or ()
        names = self._globals_of(original.__globals__)
        cells = tuple(self._memoize(cell, CellType()) for cell in closure)
        clone: FunctionType = self._memoize(
            original, FunctionType(original.__code__, names, original.__name__, None, cells)
        )
        clone.__defaults__ = self.copy(original.__defaults__)
        clone.__kwdefaults__ = self.copy(original.__kwdefaults__)
        clone.__module__ = original.__module__
        vars(clone).update(vars(original))
        for name, cell, source in zip(original.__code__.co_freevars, cells, closure, strict=True):
            with suppress(ValueError):  # not yet bound
                is_for_super = name == "__class__"
                cell.cell_contents = source.cell_contents if is_for_super else self.copy(source.cell_contents)
        self._names.update(_names_in(original.__code__))
        self._bind_names()
        return clone

    def _module(self, original: ModuleType) -> ModuleType:
        names = self._globals_of(vars(original))
        clone: ModuleType = self._memoize(original, ModuleType(original.__name__))
        vars(clone)["__getattr__"] = lambda name: names[name] if name in names else getattr(original, name)
        self._bind_names()
        return clone

    def _class(self, original: type) -> type:
        """A subclass with copies of its methods and attributes, so that its instances are the original's too."""
        clone: type = self._memoize(original, type(original)(original.__name__, (original,), {"__slots__": ()}))
        for base in reversed(list(filter(self._is_users_class, original.__mro__))):
            for name, value in list(vars(base).items()):
                if not name.startswith(("__", "_abc")) or name == "__call__":
                    setattr(clone, name, self.copy(value))
        return clone

    def _instance(self, original: Any) -> Any:
        clone = self._memoize(original, copy.copy(original))
        if clone is not original:
            vars(clone).update({name: self.copy(value) for name, value in vars(original).items()})
            if type(clone) is not SimpleNamespace:
                object.__setattr__(clone, "__class__", self.copy(type(original)))
        return clone

    def _globals_of(self, live: dict[str, Any]) -> _Globals:
        return self._modules.setdefault(id(live), _Globals(live))

    def _bind_names(self) -> None:
        for names in list(self._modules.values()):
            for name in self._names.intersection(names.live).difference(names):
                names[name] = names.live[name]  # a placeholder, which ends the recursion
                names[name] = self.copy(names.live[name])

    def _is_users(self, names: dict[str, Any]) -> bool:
        file = names.get("__file__")
        package = str(names.get("__name__")).partition(".")[0]
        is_library = package in LIBRARIES or not isinstance(file, str) or LIBRARY_FOLDERS & set(Path(file).parts)
        return names is self._home or not is_library

    def _is_users_class(self, value: Any) -> bool:
        """Only plain classes count: not an enum, an exception, or one with `__init_subclass__`."""
        if type(value) not in (type, ABCMeta) or inspect.ismethod(value.__init_subclass__):
            return False
        if issubclass(value, BaseException):
            return False
        module = sys.modules.get(value.__module__)
        return value.__module__ == self._home.get("__name__") or (module is not None and self._is_users(vars(module)))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names_in(inner)
