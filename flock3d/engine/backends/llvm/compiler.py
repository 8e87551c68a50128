"""Compiling LLVM IR for this processor, through the disk cache, and loading the machine code."""

import ctypes
import sys
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import llvmlite
from llvmlite import binding

from flock3d.engine.cache import cached
from flock3d.engine.environment import uses_generic_cpu

# LLVM calls these where the processor has no instruction for them. It would abort the process if it could not find one.
LIBRARY_CALLS = ("memset", "memcpy", "memmove", "floor", "floorf", "rint", "rintf")
MACHINE_OPTIONS = {"opt": 2, "codemodel": "jitdefault", "jit": True}

_loading = threading.Lock()
_modules: dict[str, Any] = {}  # by IR. Machine code lives only as long as the engine that loaded it.


def function_address(llvm_ir: str, name: str, before_compiling: Callable[[], object] = lambda: None) -> int:
    with _loading:
        if llvm_ir not in _modules:
            _modules[llvm_ir] = _load(llvm_ir, before_compiling)
        return int(_modules[llvm_ir].get_function_address(name))


@cache
def c_library() -> ctypes.CDLL:
    return ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)


def _load(llvm_ir: str, before_compiling: Callable[[], object]) -> Any:
    def make() -> bytes:
        before_compiling()
        return _compile(llvm_ir)

    compiler = repr((llvmlite.__version__, binding.llvm_version_info, _processor(), MACHINE_OPTIONS))
    code = cached(make, compiler, llvm_ir, activity="Preparing the rules for this computer (only once)")
    loader = binding.create_mcjit_compiler(binding.parse_assembly(""), _machine())
    loader.add_object_file(binding.ObjectFileRef.from_data(code))
    loader.finalize_object()
    return loader


def _compile(llvm_ir: str) -> bytes:
    """Only code generation: the kernels are stored optimised, and a trace has no redundant operation."""
    machine = _machine()
    module = binding.parse_assembly(llvm_ir)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    return bytes(machine.emit_object(module))


@cache
def _processor() -> tuple[str, str, str]:
    """The triple, name and features to compile for. This also sets LLVM up."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    for name in LIBRARY_CALLS:
        binding.add_symbol(name, ctypes.cast(c_library()[name], ctypes.c_void_p).value)
    if uses_generic_cpu():
        return binding.get_process_triple(), "generic", ""
    try:
        features = binding.get_host_cpu_features().flatten()
    except RuntimeError:  # on some systems LLVM knows only the processor's name
        features = ""
    return binding.get_process_triple(), binding.get_host_cpu_name(), features


def _machine() -> Any:
    triple, name, features = _processor()
    target = binding.Target.from_triple(triple)
    relocation = "static" if target.name.startswith("x86") else "default"  # as MCJIT needs
    return target.create_target_machine(name, features, reloc=relocation, **MACHINE_OPTIONS)
