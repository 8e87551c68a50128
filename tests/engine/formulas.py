"""Running a bare formula on a table."""

from types import SimpleNamespace

import pytest

from flock3d.engine.backends import glsl, llvm
from flock3d.engine.backends import numpy as numpy_engine

ENGINES = pytest.mark.parametrize(
    "engine", [llvm, numpy_engine, pytest.param(glsl, marks=pytest.mark.gpu)], ids=["numba", "numpy", "gpu"]
)


def inputs_of(table, **more):
    return SimpleNamespace(now=SimpleNamespace(rows=table), **more)


def run_formula(engine, formula, table, **more):
    new = engine.resident(table).successor()
    for group in table.groups:
        engine.Program([formula]).run(inputs_of(table, **more), group, new)
    return new
