"""Loading the GLSL in `shaders/`, and setting its uniforms."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from flock3d.engine.layouts.gpu import glsl_header

PACKAGE = Path(__file__).parents[2]
# Inside the package when installed, and beside it in a checkout.
SHADERS = PACKAGE / "shaders" if (PACKAGE / "shaders").is_dir() else PACKAGE.parent / "shaders"
GENERATED_INCLUDES = {"engine/layout.glsl": glsl_header()}


def include_source(name: str) -> str:
    """The text that `#include "name"` stands for."""
    return GENERATED_INCLUDES.get(name) or (SHADERS / name).read_text("utf-8")


def expand_includes(source: str) -> str:
    """Replace each `#include`, and those in the included files."""
    return re.sub(r'#include "(.+)"', lambda include: expand_includes(include_source(include[1])), source)


def shader_source(name: str, *defines: str) -> str:
    """A shader's text, with its includes expanded and these macros defined."""
    version, body = (SHADERS / name).read_text("utf-8").split("\n", 1)
    return "\n".join([version, *(f"#define {define}" for define in defines), expand_includes(body)])


def set_uniforms(program: Any, uniforms: Mapping[str, Any]) -> None:
    """Set the uniforms that the program reads, and skip the others.

    A list sets a GLSL array. A numpy array sets a matrix, for multiplying column vectors.
    """
    for name, value in uniforms.items():
        uniform = program.get(name, None)
        if uniform is None:
            continue
        if isinstance(value, list):  # a compiler may drop the unused end of an array
            value = value[: uniform.array_length] if uniform.array_length > 1 else value[0]
        uniform.value = value.T.ravel().tolist() if isinstance(value, np.ndarray) else value
