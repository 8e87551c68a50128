"""Each of numpy's functions means in a formula what it means in numpy, and gives the same bits when compiled."""

import numpy as np
import pytest

from flock3d import vec
from flock3d.engine import compiled, gpu, reference
from flock3d.engine.table import Table
from flock3d.engine.values import ELEMENTWISE
from tests.engine.formulas import ENGINES, stepped

RANDOM = np.random.default_rng(1)
EDGES = [0, 1, -1, 2, -3, 0.5, 1e-4, -1e-7, 30, np.pi]
A, B = (np.append(each, RANDOM.normal(0, 3, 400)).astype(np.float32) for each in np.meshgrid(EDGES, EDGES))
WHOLE = [*RANDOM.integers(-50, 50, (2, len(A)))]
ON_BITS = (np.bitwise_and, np.bitwise_or, np.bitwise_xor, np.invert, np.left_shift, np.right_shift)
COMPILING = pytest.mark.parametrize(
    "engine", [compiled, pytest.param(gpu, marks=pytest.mark.gpu)], ids=["numba", "gpu"]
)
ARITY = {np.where: 3, np.clip: 3, np.round: 1}


def results(engine, function, *arrays):
    def formula(batch):
        batch.write(result=function(*(batch.old(f"in{index}") for index in range(len(arrays)))))

    table = Table.of(result=np.zeros(len(A)), **{f"in{index}": each for index, each in enumerate(arrays)})
    fast, plain = (stepped(each, formula, table)["result"][: len(A)] for each in (engine, reference))
    if engine is compiled:
        np.testing.assert_array_equal(fast, plain)
    else:  # a GPU may round a quotient otherwise, and its least and greatest may drop a NaN
        np.testing.assert_allclose(fast[plain == plain], plain[plain == plain], rtol=1e-6, atol=1e-30)
        fast[plain != plain] = np.nan
    return fast


@COMPILING
@pytest.mark.parametrize("function", ELEMENTWISE, ids=lambda each: each.__name__)
def test_a_function_is_numpys_within_single_precision(engine, function):
    given = [WHOLE[0], WHOLE[1] % 8] if function in ON_BITS else [A, B, abs(A) + B]
    given = given[: ARITY.get(function) or function.nin]
    with np.errstate(all="ignore"):
        expected = function(*(each if function in ON_BITS else each.astype(float) for each in given)).astype(np.float32)
    kept = (B != 0) & (abs(B) > 0.01) & (A != B) if function in (np.remainder, np.floor_divide) else slice(None)
    tolerance = 2e-5 if function in (np.power, np.remainder) else 5e-7
    np.testing.assert_allclose(
        results(engine, function, *given)[kept], expected[kept], rtol=tolerance, atol=tolerance / 2
    )


@COMPILING
@pytest.mark.parametrize("function", [np.floor_divide, np.remainder, np.minimum, np.subtract, np.divide])
def test_whole_numbers_divide_as_in_python(engine, function):
    divisors = np.where(WHOLE[1] == 0, 7, WHOLE[1])
    np.testing.assert_allclose(results(engine, function, WHOLE[0], divisors), function(WHOLE[0], divisors), rtol=1e-6)


@COMPILING
def test_no_number_can_end_the_process(engine):
    wild = np.resize([np.nan, np.inf, -np.inf, 3e38, -(2.0**31), 0], len(A))
    assert np.isfinite(results(engine, lambda a, b: a.astype(int) // (b % 3 - 1) + (b << b), wild, WHOLE[0])).all()


@ENGINES
def test_vectors_work_as_numpys_do(engine):
    def formula(batch):
        a, b = batch.old("a"), batch.old("b")
        a += np.array([1, 0, 2])
        batch.write(a=np.cross(a, b) * np.linalg.norm(a) + (a @ b) * vec(b.z, 1, b[0]) - np.maximum(a, (0, 1, 0)))

    a, b = RANDOM.normal(size=(2, 3, 21))
    found, a = stepped(engine, formula, Table.of(a=a, b=b))["a"][:, :21], a + np.array([[1], [0], [2]])
    expected = np.cross(a, b, axis=0) * np.linalg.norm(a, axis=0) + (a * b).sum(axis=0) * [b[2], 1 + 0 * b[0], b[0]]
    np.testing.assert_allclose(found, expected - np.maximum(a, [[0], [1], [0]]), atol=1e-4)


@ENGINES
def test_a_guard_leaves_the_other_rows_as_they_were(engine):
    def formula(batch):
        if batch.only(batch.old("n") % 3 == 0) and batch.only(batch.old("n") > 16):
            batch.write(n=-batch.old("n"))

    found = stepped(engine, formula, Table.of(n=np.arange(27)))["n"][:27]
    assert found.tolist() == [-n if n in (18, 21, 24) else n for n in range(27)]
