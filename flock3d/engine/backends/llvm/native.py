"""The prebuilt kernels. Each module of them is compiled, or loaded from the cache, when it is first needed."""

import json
import logging
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flock3d.engine.backends.llvm.compiler import function_address

PREBUILT = Path(__file__).with_name("prebuilt")
MANIFEST = PREBUILT / "manifest.json"
FIRST_MODULE = "step"  # of those that a step needs; if this is not in the cache, neither are the rest

log = logging.getLogger(__name__)


class Kind(StrEnum):
    """Of a kernel's argument. That of a pointer to numbers is the name of their dtype."""

    INT = "int"
    FLOAT = "float"
    RECORD = "record"


class Kernel(NamedTuple):
    address: int
    parameters: dict[str, str]  # the kind of each, in order


@cache
def kernel(name: str) -> Kernel:
    """By its module in `kernels/` and its function, such as "sort.permute"."""
    module, function = name.split(".")
    parameters = _manifest()[module]["kernels"][function]
    return Kernel(
        function_address(module_ir(module), function, _announce if module == FIRST_MODULE else lambda: None), parameters
    )


def kernel_names() -> list[str]:
    return [f"{module}.{function}" for module, entry in _manifest().items() for function in entry["kernels"]]


def _announce() -> None:
    log.warning("Compiling the step for this machine. It takes a second or two, once.", extra={"terminal_only": True})


def module_ir(module: str) -> str:
    return (PREBUILT / f"{module}.ll").read_text("utf-8")


@cache
def _manifest() -> dict[str, dict[str, dict[str, dict[str, str]]]]:
    return json.loads(MANIFEST.read_text("utf-8"))  # type: ignore[no-any-return]
