"""What a formula cannot do as numpy does it raises an error that names the cause."""

import numpy as np
import pytest

from flock3d.engine.backends import numpy as numpy_engine
from flock3d.engine.errors import FormulaError
from flock3d.engine.table import Table
from tests.engine.formulas import run_formula


def aliased(a):
    total = alias = np.zeros(3)
    alias += a
    return total


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda a: np.add(a, 1, where=a > 0), "where="),
        (lambda a: np.sqrt(a, out=np.zeros(3)), "out="),
        (lambda a: np.multiply(a, 2, dtype=int), "dtype="),
        (lambda a: np.sum(a, 0, int), r"takes only \(a, axis\)"),
        (lambda a: np.max(a, initial=0), "takes only"),
        (lambda a: np.linalg.norm(a, keepdims=True), "takes only"),
        (lambda a: np.cross(a, a, 0), "takes only"),
        (lambda a: np.where(a > 0), "takes only"),
        (lambda a: np.mean(a, axis=1), "no axis 1"),
        (lambda a: np.cross(a, 2), "two vectors"),
        (lambda a: a @ a.x, "two vectors"),
        (lambda a: np.round(a, 1.0), "whole number of decimals"),
        (lambda a: np.add.reduce(a), "reduce cannot be used"),
        (lambda a: a[:2] * 2, "slice"),
        (lambda a: a.astype(np.float16), "float16"),
        (lambda a: a.astype(int) + 10**30, "too large"),
        (aliased, "another name too"),
    ],
)
def test_what_cannot_be_done_as_numpy_does_it_is_refused(function, cause):
    with pytest.raises(FormulaError, match=cause):
        run_formula(numpy_engine, lambda batch: function(batch.old("a")), Table.of(a=np.ones((3, 2))))
