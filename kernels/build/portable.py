"""Optimising numba's IR, and removing all that ties it to one processor or one version of LLVM."""

import re
from typing import Any

from llvmlite import binding

# numba calls the C library for these. As intrinsics they need no library.
INTRINSICS = """
declare float @llvm.sqrt.f32(float)
declare double @llvm.sqrt.f64(double)
define float @portable_sqrtf(float %x) alwaysinline {
  %root = call float @llvm.sqrt.f32(float %x)
  ret float %root
}
define double @portable_sqrt(double %x) alwaysinline {
  %root = call double @llvm.sqrt.f64(double %x)
  ret double %root
}
"""

# LLVM's older parsers refuse some of these, and code generation needs none.
OPTIONAL = (
    r"^(target |source_filename|attributes |;|!).*",
    r"^.*@llvm\.(lifetime|assume|experimental\.noalias).*",
    r"(, | )![\w.]+ !\d+",
    r" #\d+",
    r" (captures|range|nofpclass|dereferenceable|dereferenceable_or_null)\([^)]*\)",
    r" initializes\((\([^)]*\)(, )?)*\)",
    r" (local_unnamed_addr|noundef|nonnull|nofree|readonly|readnone|writeonly|returned|dead_on_return)\b",
    r" +; preds = .*",
)


def portable_ir(modules: list[Any], exported: set[str]) -> str:
    """Link the modules into one in which only the exported functions are visible."""
    linked = binding.parse_assembly(INTRINSICS)
    machine = binding.Target.from_default_triple().create_target_machine(opt=2)
    linked.triple, linked.data_layout = machine.triple, str(machine.target_data)
    for module in modules:
        text = re.sub(r"@(sqrtf?)\(", r"@portable_\1(", str(module)).replace(" optnone", "")
        linked.link_in(binding.parse_assembly(text))
    for symbol in (*linked.functions, *linked.global_variables):
        if not symbol.is_declaration and symbol.name not in exported:
            symbol.linkage = "internal"
    _optimize(linked, machine)
    _anonymize(linked)
    text = str(linked)
    for pattern in OPTIONAL:
        text = re.sub(pattern, "", text, flags=re.MULTILINE)
    text = re.sub(r"^(define .*) \{$", r"\1 nounwind {", text, flags=re.MULTILINE)
    # LLVM would make a load, a select and a store into one masked store, which is very slow on AMD's processors.
    text = text.replace("  store <", "  store volatile <")
    text = re.sub(r"\n{2,}", "\n", text).lstrip()
    _check(text)
    return text


def _optimize(module: Any, machine: Any) -> None:
    """Vectorising and unrolling would suit only this processor. The kernels state their own SIMD."""
    options = binding.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
    for _ in range(2):  # the first pass inlines, and the second removes what numba's calling convention left
        builder = binding.create_pass_builder(machine, options)
        builder.getModulePassManager().run(module, builder)


def _anonymize(module: Any) -> None:
    """numba's names are long, and hold counters that depend on what else was compiled."""
    for index, function in enumerate(each for each in module.functions if each.linkage.name == "internal"):
        function.name = f"routine.{index}"
    for function in module.functions:
        for argument in function.arguments:
            argument.name = ""
        for block in function.blocks:
            block.name = ""
            for instruction in block.instructions:
                instruction.name = ""


def _check(text: str) -> None:
    module = binding.parse_assembly(text)
    module.verify()
    external = [each.name for each in module.functions if each.is_declaration and not each.name.startswith("llvm.")]
    if external:
        raise SystemExit(f"A kernel may call no library, but calls {external}.")
    if re.search(r"(load|store) ptr", text):
        raise SystemExit("A kernel keeps a pointer in memory, whose size would differ on a 32-bit target.")
