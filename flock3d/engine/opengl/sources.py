"""The GLSL in `shaders/`, as a driver gets it, and giving it values."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

PACKAGE = Path(__file__).parents[2]
# Inside the package when installed, and beside it in a checkout.
SHADERS = PACKAGE / "shaders" if (PACKAGE / "shaders").is_dir() else PACKAGE.parent / "shaders"


def with_includes(source: str) -> str:
    return re.sub(r'#include "(.+)"', lambda include: (SHADERS / include[1]).read_text("utf-8"), source)


def shader_source(name: str, *defines: str) -> str:
    """With its includes, and with these names defined."""
    version, body = (SHADERS / name).read_text("utf-8").split("\n", 1)
    return "\n".join([version, *(f"#define {define}" for define in defines), with_includes(body)])


def set_uniforms(program: Any, uniforms: Mapping[str, Any]) -> None:
    """One that the program does not read is passed over. A list is an array, and a matrix is one for columns."""
    for name, value in uniforms.items():
        if (uniform := program.get(name, None)) is None:
            continue
        if isinstance(value, list):  # a compiler may drop the end of an array
            value = value[: uniform.array_length] if uniform.array_length > 1 else value[0]
        uniform.value = value.T.ravel().tolist() if isinstance(value, np.ndarray) else value
