"""A digest of a user's function and of all that it reads: its defaults, closure and globals, and its helpers' too.

Unlike a pickle, it is the same in every process, and wherever the function stands in a file or a notebook. A library's
code counts only by its name.
"""

import copyreg
import dis
import hashlib
import importlib.util
import inspect
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

from flock3d.behaviors.definitions import Definition
from flock3d.core.declarations import Section
from flock3d.sim.rules.snapshot import LIBRARY_FOLDERS

# A definition's fields that decide no number. Its `settings` follow from its function.
IGNORED_FIELDS = ("color", "source", "settings")
# What Python keeps in a module or a class for its own purposes.
BOOKKEEPING = {
    *("__builtins__", "__cached__", "__file__", "__loader__", "__path__", "__spec__", "__warningregistry__"),
    *("__dict__", "__doc__", "__firstlineno__", "__module__", "__slotnames__", "__weakref__", "_abc_impl"),
}
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))


def fingerprint(definition: Definition) -> str:
    return _Hasher().digest(definition).hex()


def is_users_module(name: str, file: object) -> bool:
    """Whether it is Python source of the user's own: not flock3d, an installed package or the standard library."""
    if not (isinstance(file, str) and file.endswith(".py")) or name.partition(".")[0] == "flock3d":
        return False
    return LIBRARY_FOLDERS.isdisjoint(Path(file).parts) and not Path(file).is_relative_to(STANDARD_LIBRARY)


class _Hasher:
    def __init__(self) -> None:
        self._digests: dict[int, tuple[object, bytes]] = {}  # by `id`; holding the value keeps that unique

    def digest(self, value: Any) -> bytes:
        if value is None or type(value) in (bool, int, float, complex, str):
            return repr(value).encode()
        if id(value) not in self._digests:
            self._digests[id(value)] = (value, b"a cycle")
            content = value if type(value) is bytes else repr(self._digests_within(value)).encode()
            self._digests[id(value)] = (value, hashlib.sha256(content).digest())
        return self._digests[id(value)][1]

    def _digests_within(self, value: Any) -> list[bytes]:
        kind = type(value).__name__.encode()
        if isinstance(value, set | frozenset):  # its order differs between processes
            return [kind, *sorted(map(self.digest, value))]
        return [kind, *map(self.digest, _parts_of(value))]


def _parts_of(value: Any) -> Iterable[Any]:
    if type(value) in (list, tuple):
        return list(value)
    if type(value) in (dict, MappingProxyType):
        return list(value.items())
    if isinstance(value, CodeType):
        signature = (value.co_argcount, value.co_kwonlyargcount, value.co_varnames)
        return signature, value.co_code, value.co_consts, value.co_names, value.co_exceptiontable
    if isinstance(value, FunctionType):
        return _parts_of_function(value)
    if isinstance(value, ModuleType):
        is_users = is_users_module(value.__name__, getattr(value, "__file__", None))
        return _members_of(value) if is_users else [value.__name__]
    if isinstance(value, type):
        return [value.__bases__, *_members_of(value)] if _is_users(value) else [value.__module__, value.__qualname__]
    if isinstance(value, Section):  # a scene also holds caches
        return [value.model_dump()]
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, cached_property):
        return [value.func]
    if inspect.getattr_static(value, "__wrapped__", None) or isinstance(value, staticmethod | classmethod):
        return [value.__wrapped__]  # a cache, for one, would pickle as a bare name
    if is_dataclass(value) and isinstance(value, Definition):
        return [getattr(value, field.name) for field in fields(value) if field.name not in IGNORED_FIELDS]
    return _pickled_parts(value)


def _parts_of_function(function: FunctionType) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # not yet bound
            yield cell.cell_contents
    if not _is_users(function):
        yield function.__module__, function.__qualname__
        return
    yield from (function.__code__, function.__defaults__, function.__kwdefaults__, vars(function))
    for instruction in _instructions_in(function.__code__):
        name = instruction.argval
        if instruction.opname in ("LOAD_GLOBAL", "STORE_GLOBAL", "LOAD_NAME") and name in function.__globals__:
            yield function.__globals__[name]
        elif instruction.opname == "IMPORT_NAME":
            yield _source_of_module(name)


def _instructions_in(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _instructions_in(inner)


def _source_of_module(name: str) -> bytes:
    """Of a user's module that a function imports only when it is called."""
    with suppress(ImportError, ValueError, OSError):
        spec = importlib.util.find_spec(name)
        if spec and spec.origin and is_users_module(name, spec.origin):
            return Path(spec.origin).read_bytes()
    return b""


def _is_users(value: type | FunctionType) -> bool:
    """One with no module to be found, as from `exec`, is the user's too."""
    name = value.__module__
    if name == "builtins":  # which `exec` gives a class
        return getattr(sys.modules[name], value.__name__, None) is not value
    if name == "__main__" or name not in sys.modules:
        return True
    return is_users_module(name, getattr(sys.modules[name], "__file__", None))


def _members_of(namespace: ModuleType | type) -> list[tuple[str, Any]]:
    return [(name, member) for name, member in sorted(vars(namespace).items()) if name not in BOOKKEEPING]


def _pickled_parts(value: Any) -> list[Any]:
    """What pickle would store of it. One that cannot be pickled, such as a lock, counts by its type alone."""
    try:
        reducer = copyreg.dispatch_table.get(type(value))
        reduced = reducer(value) if reducer else value.__reduce_ex__(4)
    except Exception:
        return []
    if isinstance(reduced, str):
        return [reduced]
    return [list(part) if isinstance(part, Iterator) else part for part in reduced]
