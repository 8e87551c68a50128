"""Turning assembly into machine code with numba's back end, and keeping it for the next start.

numba's own front end takes seconds to infer the types of a formula's thousand lines. They are known already.
"""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from llvmlite import binding
from numba.core.registry import cpu_target
from platformdirs import user_cache_path

from flock3d.engine.kernels.cache import store, stored

_loaded: list[Any] = []  # machine code lasts as long as what loaded it


def cache_folder() -> Path:
    chosen = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    return Path(chosen) / "formulas" if chosen else user_cache_path("flock3d", appauthor=False) / "formulas"


@cache
def function_of(assembly: str) -> int:
    """The address of its function `formula`. The assembly is kept beside the code, for whoever wants to read it."""
    name = hashlib.sha256(f"{llvmlite.__version__} {_processor()} {assembly}".encode()).hexdigest()[:32]
    path = cache_folder() / f"{name}.bin"
    code = stored(path)
    if code is None:
        code = compile_assembly(assembly)
        store(path, code)
        with suppress(OSError):
            path.with_suffix(".ll").write_text(assembly, "utf-8")
    loader = binding.create_mcjit_compiler(binding.parse_assembly(""), _machine())
    loader.add_object_file(binding.ObjectFileRef.from_data(code))
    loader.finalize_object()
    _loaded.append(loader)
    return int(loader.get_function_address("formula"))


def compile_assembly(assembly: str) -> bytes:
    machine, module = _machine(), binding.parse_assembly(assembly)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    return bytes(machine.emit_object(module))


@cache
def _processor() -> tuple[str, str, str]:
    """The triple, name and features that numba compiles for, so `NUMBA_CPU_NAME` holds here too."""
    triple, name, features = cpu_target.target_context.codegen().magic_tuple()
    return triple, name, features


def _machine() -> Any:
    triple, name, features = _processor()
    target = binding.Target.from_triple(triple)
    # As numba has it for its own code.
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=2, reloc=relocation, codemodel="jitdefault", jit=True)
