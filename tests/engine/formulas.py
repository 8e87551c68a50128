"""Running a bare formula on a table."""

from types import SimpleNamespace

import pytest

from flock3d.engine.backends import glsl as gpu
from flock3d.engine.backends import llvm as compiled
from flock3d.engine.backends import numpy as reference

ENGINES = pytest.mark.parametrize(
    "engine", [compiled, reference, pytest.param(gpu, marks=pytest.mark.gpu)], ids=["numba", "numpy", "gpu"]
)


def inputs_of(table, **more):
    return SimpleNamespace(now=SimpleNamespace(rows=table), **more)


def stepped(engine, formula, table, **more):
    new = engine.resident(table).successor()
    for group in table.groups:
        engine.Program([formula]).run(inputs_of(table, **more), group, new)
    return new
