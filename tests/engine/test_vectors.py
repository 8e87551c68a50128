"""The vector functions give the answers worked out by hand, for a formula's values and for plain arrays."""

import numpy as np
import pytest

from flock3d.engine.backends import numpy as numpy_engine
from flock3d.engine.table import Table
from flock3d.engine.vectors import cross, dot, left_of, length, normalize, reject, rotate_toward, smoothstep, truncate
from tests.engine.formulas import run_formula


def on_arrays(function, a, b):
    return np.broadcast_to(function(a, b), a.shape)


def in_a_formula(function, a, b):
    def formula(batch):
        batch.write(a=function(batch.old("a"), batch.old("b")))

    return run_formula(numpy_engine, formula, Table.of(a=a, b=b))["a"][:, : a.shape[1]]


CASES = {
    "dot": (dot, (1, 2, 3), (4, 5, 6), 32),
    "cross": (cross, (1, 2, 3), (4, 5, 6), (-3, 6, -3)),
    "length": (lambda a, _: length(a), (2, 3, 6), (0, 0, 0), 7),
    "normalize": (normalize, (0, 3, 4), (1, 0, 0), (0, 0.6, 0.8)),
    "normalize nothing": (normalize, (0, 1e-6, 0), (1, 0, 0), (1, 0, 0)),
    "truncate": (lambda a, _: truncate(a, 2.5), (0, 3, 4), (0, 0, 0), (0, 1.5, 2)),
    "truncate a short one": (lambda a, _: truncate(a, 9), (0, 3, 4), (0, 0, 0), (0, 3, 4)),
    "reject": (reject, (1, 2, 3), (0, 1, 0), (1, 0, 3)),
    "left": (lambda a, _: left_of(a), (0.6, 0.8, 0), (0, 0, 0), (0, 0, -1)),
    "left of up": (lambda a, _: left_of(a), (0, 1, 0), (0, 0, 0), (1, 0, 0)),
    "rotate": (lambda a, b: rotate_toward(a, b, np.pi / 6), (1, 0, 0), (0, 1, 0), (0.75**0.5, 0.5, 0)),
    "smoothstep": (lambda a, _: smoothstep(2, 6, a), (1, 3, 7), (0, 0, 0), (0, 5 / 32, 1)),
}


@pytest.mark.parametrize("evaluate", [on_arrays, in_a_formula])
@pytest.mark.parametrize(("function", "a", "b", "expected"), CASES.values(), ids=CASES)
def test_each_function_gives_the_answer_worked_out_by_hand(evaluate, function, a, b, expected):
    result = evaluate(function, np.float32(a)[:, None], np.float32(b)[:, None])
    assert result[:, 0] == pytest.approx(np.broadcast_to(expected, 3), abs=1e-6)


def test_normalize_divides_an_array_but_multiplies_a_value_by_the_reciprocal():
    """Stored runs depend on both roundings."""
    a = np.random.default_rng(0).normal(size=(3, 50)).astype(np.float32)
    divided, multiplied = a / length(a), a * (1 / length(a))
    assert not np.array_equal(divided, multiplied)
    assert np.array_equal(on_arrays(normalize, a, a), divided)
    assert np.array_equal(in_a_formula(normalize, a, a), multiplied)
