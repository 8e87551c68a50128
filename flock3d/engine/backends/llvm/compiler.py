"""Compiling LLVM IR to machine code with numba's back end, and caching the result on disk.

numba's front end is skipped: it takes seconds to infer the types of a formula's thousand lines, and a trace has them.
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

from flock3d.engine.kernels.cache import load, store

_loaded: list[Any] = []  # machine code lives only as long as the engine that loaded it


def cache_folder() -> Path:
    chosen = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    return Path(chosen) / "formulas" if chosen else user_cache_path("flock3d", appauthor=False) / "formulas"


@cache
def load_function(llvm_ir: str) -> int:
    """The address of the IR's function `formula`. The IR is cached beside the machine code, for people to read."""
    name = hashlib.sha256(f"{llvmlite.__version__} {_processor()} {llvm_ir}".encode()).hexdigest()[:32]
    path = cache_folder() / f"{name}.bin"
    code = load(path)
    if code is None:
        code = _compile_to_object(llvm_ir)
        store(path, code)
        with suppress(OSError):
            path.with_suffix(".ll").write_text(llvm_ir, "utf-8")
    loader = binding.create_mcjit_compiler(binding.parse_assembly(""), _machine())
    loader.add_object_file(binding.ObjectFileRef.from_data(code))
    loader.finalize_object()
    _loaded.append(loader)
    return int(loader.get_function_address("formula"))


def _compile_to_object(llvm_ir: str) -> bytes:
    machine = _machine()
    module = binding.parse_assembly(llvm_ir)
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
    # The settings that numba uses for its own code.
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=2, reloc=relocation, codemodel="jitdefault", jit=True)
