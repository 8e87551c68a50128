"""Compiling the entry points with numba, and writing their IR with a manifest of their parameters."""

import importlib
import json
from collections.abc import Callable
from typing import Annotated, Any, get_origin, get_type_hints

import numba
from llvmlite import binding
from numba import types

from flock3d.engine.backends.llvm.native import MANIFEST, PREBUILT, Kind
from kernels.build.digests import entry_modules, source_digest
from kernels.build.portable import portable_ir
from kernels.jit import OPTIONS, EntryPoint

DRIVER_PARAMETERS = ("item", "scratch")  # a stage is given these by the scheduler, and not among its arguments
SCALARS = {int: types.int64, float: types.float64}
CASTS = {types.int64: ("bitcast", "i64"), types.float64: ("bitcast", "double")}  # from a word; the rest are pointers


def build(everything: bool) -> None:
    previous = {} if everything or not MANIFEST.exists() else json.loads(MANIFEST.read_text("utf-8"))
    manifest = {}
    for module in entry_modules():
        digest = source_digest(module)
        if previous.get(module, {}).get("source") == digest:
            manifest[module] = previous[module]
            continue
        print(f"Building {module}")
        manifest[module] = {"source": digest, "kernels": _build_module(module)}
    for path in PREBUILT.glob("*.ll"):
        if path.stem not in manifest:
            path.unlink()
    MANIFEST.write_text(json.dumps(manifest, indent=1) + "\n", "utf-8", newline="\n")


def _build_module(module: str) -> dict[str, dict[str, str]]:
    """Write the module's IR. Returns the kind of each argument of each entry point."""
    members = vars(importlib.import_module(f"kernels.{module}")).items()
    entry_points = {name: each for name, each in members if isinstance(each, EntryPoint)}
    compiled = [_compile(entry_point) for entry_point in entry_points.values()]
    text = portable_ir(compiled, exported=set(entry_points))
    header = f"; Generated from kernels/{module}.py by `python -m kernels`. Do not edit.\n"
    (PREBUILT / f"{module}.ll").write_text(header + text, "utf-8", newline="\n")
    return {name: _argument_kinds(each) for name, each in entry_points.items()}


def _parameter_types(function: Callable[..., Any]) -> dict[str, Any]:
    hints = get_type_hints(function, include_extras=True)
    del hints["return"]
    return {
        name: hint.__metadata__[0] if get_origin(hint) is Annotated else SCALARS[hint] for name, hint in hints.items()
    }


def _argument_kinds(entry_point: EntryPoint) -> dict[str, str]:
    parameters = _parameter_types(entry_point.function)
    return {name: _kind(each) for name, each in parameters.items() if name not in DRIVER_PARAMETERS}


def _kind(numba_type: Any) -> str:
    """A `Kind`, or for a pointer to numbers their dtype."""
    if isinstance(numba_type, types.CPointer):
        return str(numba_type.dtype)
    return {types.int64: Kind.INT, types.float64: Kind.FLOAT}.get(numba_type, Kind.RECORD)


def _compile(entry_point: EntryPoint) -> Any:
    """An LLVM module with numba's function, and a wrapper that has the C calling convention."""
    parameters = _parameter_types(entry_point.function)
    signature = tuple(parameters.values())
    dispatcher: Any = numba.njit(types.int64(*signature), forceinline=True, **OPTIONS)(entry_point.function)
    inner = dispatcher.overloads[signature].fndesc.mangled_name
    return binding.parse_assembly(dispatcher.inspect_llvm(signature) + _wrapper(entry_point, parameters, inner))


def _wrapper(entry_point: EntryPoint, parameters: dict[str, Any], inner: str) -> str:
    """A stage's arguments are a block of 64-bit words. Addresses are integers there, so that a 32-bit target works."""
    direct = [".block", *DRIVER_PARAMETERS] if entry_point.is_stage else list(parameters)
    lines = ["%.result = alloca i64", "%.exception = alloca ptr"]
    for index, name in enumerate(name for name in parameters if name not in direct):
        lines += [
            f"%{name}.address = add i64 %.block, {8 * index}",
            f"%{name}.slot = inttoptr i64 %{name}.address to ptr",
            f"%{name} = load i64, ptr %{name}.slot",
        ]
    operands = ["ptr %.result", "ptr %.exception"]
    for name, numba_type in parameters.items():
        cast, llvm_type = CASTS.get(numba_type, ("inttoptr", "ptr"))
        lines.append(f"%{name}.typed = {cast} i64 %{name} to {llvm_type}")
        operands.append(f"{llvm_type} %{name}.typed")
    lines += [f'call i32 @"{inner}"({", ".join(operands)})', "%.value = load i64, ptr %.result", "ret i64 %.value"]
    head = f"define i64 @{entry_point.function.__name__}({', '.join(f'i64 %{name}' for name in direct)}) nounwind"
    return "\n".join(["", head + " {", *lines, "}", ""])
