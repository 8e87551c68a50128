"""The hash of all that goes into a module's IR. Computing it needs no numba."""

import ast
import hashlib
import importlib
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import numpy as np

SOURCE = Path(__file__).parents[1]
ENTRY_DECORATORS = {"stage", "callback"}


def entry_modules() -> list[str]:
    """The names of the modules that have entry points."""
    return [path.stem for path in sorted(SOURCE.glob("*.py")) if _has_entry_points(path)]


def source_digest(module: str) -> str:
    """It covers the module, the kernels that it imports, the constants that they take from flock3d, and the build."""
    build = [path.read_text("utf-8") for path in sorted((SOURCE / "build").glob("*.py"))]
    return hashlib.sha256("\0".join([*build, *_inputs(module, set())]).encode()).hexdigest()


def _has_entry_points(path: Path) -> bool:
    functions = [node for node in ast.parse(path.read_text("utf-8")).body if isinstance(node, ast.FunctionDef)]
    return any(ast.unparse(each) in ENTRY_DECORATORS for function in functions for each in function.decorator_list)


def _inputs(module: str, visited: set[str]) -> Iterator[str]:
    visited.add(module)
    text = (SOURCE / f"{module}.py").read_text("utf-8")
    yield text
    for node in ast.parse(text).body:
        if not isinstance(node, ast.ImportFrom) or not node.module:
            continue
        package, _, submodule = node.module.partition(".")
        names = [alias.name for alias in node.names]
        if package == SOURCE.name:
            for name in [submodule] if submodule else names:
                yield from () if name in visited else _inputs(name, visited)
        elif package == "flock3d":
            imported = importlib.__import__(node.module, fromlist=names)
            yield from (_describe(getattr(imported, each)) for each in names)


def _describe(value: object) -> str:
    """A constant, an enum, a record's dtype, or a module of such constants."""
    if isinstance(value, ModuleType):
        return repr({name: _describe(each) for name, each in vars(value).items() if name.isupper()})
    if isinstance(value, np.dtype):
        return repr(value.descr)
    return repr(list(value) if isinstance(value, type) else value)  # type: ignore[call-overload]
