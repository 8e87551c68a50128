"""Compiling kernels and formulas, from the same IR as on the desktop, into one WebAssembly module."""

from collections.abc import Sequence
from typing import NamedTuple

import llvmlite
from llvmlite import binding

from flock3d.engine.cache import cached

TRIPLE = "wasm32-unknown-unknown"
FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext"
STACK_TOP = 1 << 20  # bytes; the module's constants lie at the bottom of its memory, and its stack grows down to them


class Function(NamedTuple):
    ir: str  # of its whole module
    name: str


def compile_wasm(functions: Sequence[Function]) -> bytes:
    """Its one export, `addresses(words)`, stores each function's index in the table as a 64-bit word.

    It is an object file, which runs as it is, since LLVM fills in addresses as if nothing were linked to it.
    """
    compiler = repr((llvmlite.__version__, binding.llvm_version_info, TRIPLE, FEATURES))
    text = "".join(f"{each.name}\n{each.ir}" for each in functions)
    return cached(lambda: _compile(functions), compiler, text, activity="Compiling the step for the page")


def _compile(functions: Sequence[Function]) -> bytes:
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    machine = binding.Target.from_triple(TRIPLE).create_target_machine(features=FEATURES, opt=2, codemodel="default")
    linked = binding.parse_assembly("")
    declarations = {}
    for number, ir in enumerate(dict.fromkeys(each.ir for each in functions)):
        module = binding.parse_assembly(ir)
        for function in module.functions:
            if function.is_declaration or function.linkage.name == "internal":
                continue
            wanted = Function(ir, function.name)
            function.name = f"f{functions.index(wanted)}" if wanted in functions else f"{function.name}.{number}"
            parameters = ", ".join(str(argument.type) for argument in function.arguments)
            declarations[function.name] = f"declare i64 @{function.name}({parameters})"
        linked.link_in(module)
    linked.link_in(binding.parse_assembly("\n".join([*declarations.values(), *_addresses(len(functions))])))
    linked.triple, linked.data_layout = machine.triple, str(machine.target_data)
    linked.verify()
    return bytes(machine.emit_object(linked))


def _addresses(count: int) -> list[str]:
    lines = ['define void @addresses(ptr %words) "wasm-export-name"="addresses" {']
    for index in range(count):
        lines.append(f"%word{index} = getelementptr i64, ptr %words, i32 {index}")
        lines.append(f"store i64 ptrtoint (ptr @f{index} to i64), ptr %word{index}")
    return [*lines, "ret void", "}"]
