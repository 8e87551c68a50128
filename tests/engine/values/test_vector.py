"""A `Vec` behaves as a numpy array of shape (3,) does."""

import numpy as np
import pytest

from flock3d.engine.table import Table
from tests.engine.formulas import ENGINES, run_formula

RANDOM = np.random.default_rng(1)

FUNCTIONS = {
    "dot": lambda a, b: np.dot(a, b) + a @ b + np.dot(a > 0, b > 0),
    "dot with a number": lambda a, b: np.dot(a, b[1]),
    "cross": lambda a, b: np.cross(a, b) + np.cross((1, 0, 2), b),
    "norms": lambda a, b: sum(np.linalg.norm(a, order) * (9 + order) for order in (0, 1, 2, 3, -1, 0.5)),
    "extreme norms": lambda a, b: np.linalg.norm(a, ord=np.inf, axis=-1) - np.linalg.norm(b, -np.inf, 0),
    "sums": lambda a, b: np.sum(a > 0) + np.sum(b, axis=0) * np.mean(a, -1) + np.mean(b > 0),
    "extremes": lambda a, b: np.max(a) - 2 * np.min(b, axis=0) + (np.any(a > 1) + np.all(b < 1)),
    "rounding": lambda a, b: np.round(a, 2) + np.clip(a, a_max=b, a_min=(0, -1, 0)),
    "indexing": lambda a, b: a[::-1] * b[-1] + np.where(a > b, a, [1, 2, 3]),
}


def in_place(a, b):
    total = a * 1
    alias = total
    alias += b
    constant = np.array([1.0, 0, 2])
    constant *= total
    return total + constant


@ENGINES
@pytest.mark.parametrize("function", [*FUNCTIONS.values(), in_place], ids=[*FUNCTIONS, "in place"])
def test_vectors_work_as_numpys_do(engine, function):
    a, b = RANDOM.normal(size=(2, 3, 21)).astype(np.float32)
    found = run_formula(
        engine, lambda batch: batch.write(a=function(batch.old("a"), batch.old("b"))), Table.of(a=a, b=b)
    )
    expected = [np.broadcast_to(function(*pair), 3) for pair in zip(a.T, b.T, strict=True)]
    np.testing.assert_allclose(found["a"][:, :21].T, expected, rtol=1e-5, atol=1e-5)
