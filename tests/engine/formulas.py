"""Running a bare formula on a table."""

from types import SimpleNamespace

import pytest

from flock3d.engine import compiled, reference

ENGINES = pytest.mark.parametrize("engine", [compiled, reference], ids=["numba", "numpy"])


def inputs_of(table, **more):
    return SimpleNamespace(now=SimpleNamespace(rows=table), **more)


def stepped(engine, formula, table, **more):
    new = table.successor()
    for group in table.groups:
        engine.Program([formula]).run(inputs_of(table, **more), group, new)
    return new
