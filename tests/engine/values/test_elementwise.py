"""A formula means what numpy means, or is refused. Each engine is held to plain numpy, and not to another engine."""

import numpy as np
import pytest

from flock3d import vec
from flock3d.engine.backends import glsl as gpu
from flock3d.engine.backends import llvm as compiled
from flock3d.engine.backends import numpy as reference
from flock3d.engine.ir import BOOL, FLOAT, FormulaError
from flock3d.engine.table import Table
from flock3d.engine.values.value import Value, portable
from tests.engine.values import expressions
from tests.engine.values.expressions import CALLS, OF_ANGLES, ROWS
from tests.engine.formulas import ENGINES, stepped

RANDOM = np.random.default_rng(1)
TOLERANCE, OF_POWERS = 3e-6, 3e-5  # as docs/rules.md states them
LEAST, MOST = 2e-38, 1e38  # beyond these a float may count as 0, or as infinite


def steps_that_numpy_takes(seed):
    """Every function once, each of earlier results. One that numpy refuses is checked to be refused, and left out."""
    random = np.random.default_rng(seed)
    columns = expressions.columns(random)
    arrays = [*columns, *(each > 0 for each in columns[1:3])]
    values, steps = [Value(each, each.dtype.type) for each in arrays], []
    for name in random.permutation(list(CALLS)).tolist():
        # Half of them stay close to the columns, since deep results are mostly NaN or conditions.
        step = expressions.random_step(random, name, len(values) if random.random() < 0.5 else 6)
        with np.errstate(all="ignore"):
            try:
                expected = expressions.as_in_numpy(step, arrays)[0]
            except TypeError:
                with pytest.raises(FormulaError):
                    expressions.applied(step, values)
                continue
            values.append(expressions.applied(step, values))
        arrays.append(np.ones(ROWS, np.int64 if expected.dtype.kind == "i" else expected.dtype))
        steps.append(step)
    return columns, steps


def worked_out(engine, columns, steps):
    """Each result, and the rows in which it is poison."""
    kinds = []

    def formula(batch):
        values = [batch.old(f"in{index}") for index in range(4)]
        values += [each > 0 for each in values[1:3]]
        for step in steps:
            values.append(expressions.applied(step, values))
        kinds[:] = [each.kind for each in values]
        for index, value in enumerate(values):
            whole = value if value.kind is not FLOAT else value > 0
            words = vec((whole >> 42), (whole >> 21) & (2**21 - 1), whole & (2**21 - 1))
            poison = False if value.poison is None else value.poison
            batch.write(**{f"float{index}": value, f"words{index}": words, f"poison{index}": poison})

    blank = {"float": np.zeros(ROWS), "words": np.zeros((3, ROWS), int), "poison": np.zeros(ROWS, int)}
    outputs = {f"{name}{index}": zeros for index in range(6 + len(steps)) for name, zeros in blank.items()}
    new = stepped(engine, formula, Table.of(**{f"in{index}": each for index, each in enumerate(columns)}, **outputs))
    arrays = []
    for index, kind in enumerate(kinds):
        whole = [2**42, 2**21, 1] @ new[f"words{index}"][:, :ROWS].astype(np.int64)
        arrays.append(new[f"float{index}"][:ROWS] if kind is FLOAT else whole.astype(bool if kind is BOOL else int))
    return arrays, [new[f"poison{index}"][:ROWS] == 1 for index in range(len(kinds))]


def agrees(step, found, expected):
    if step.name == "round to tens" and expected.dtype.kind == "i":  # numpy does that in double precision
        return abs(found - expected) <= abs(expected) >> 51
    if expected.dtype.kind != "f":
        return found == expected
    size = OF_ANGLES[step.name](expected) if step.name in OF_ANGLES else abs(expected)
    is_close = abs(found - expected) <= (OF_POWERS if "pow" in step.name else TOLERANCE) * size + LEAST
    is_huge = (np.minimum(abs(found), abs(expected)) > MOST) & (np.sign(found) == np.sign(expected))
    return (is_close & np.isfinite(expected)) | is_huge | (np.isnan(found) & np.isnan(expected))


def check_random_expressions(engine, seed):
    """Each step is held to numpy's answer for the operands that it got, so errors do not pile up."""
    columns, steps = steps_that_numpy_takes(seed)
    arrays, poisons = worked_out(engine, columns, steps)
    for step, found, poison in zip(steps, arrays[6:], poisons[6:], strict=True):
        expected, operands = expressions.as_in_numpy(step, arrays)
        assert found.dtype.kind == expected.dtype.kind, step
        inherited = np.any([poisons[each[0]] for each in step.operands if isinstance(each, list)], axis=0)
        may_refuse = expressions.is_out_of_reach(step, operands)
        if "pow" in step.name and expected.dtype.kind == "i":
            exponent = step.operands[1]
            may_refuse |= (arrays[exponent[0]] if isinstance(exponent, list) else exponent) < 0
        is_subnormal = np.any([(abs(each) < LEAST) & (each != 0) for each in map(np.float64, operands)], axis=0)
        with np.errstate(all="ignore"):
            is_right = np.where(poison, may_refuse, agrees(step, found, expected))
        wrong = ~(is_right | inherited | (is_subnormal & (engine is gpu)))
        assert not wrong.any(), (step, [each[wrong] for each in operands], found[wrong], expected[wrong])
        if expected.dtype.kind == "i" and step.name in expressions.WIDENS:  # where numpy itself would wrap
            assert (poison | inherited)[expressions.magnitude(step, operands) > 9.1e18].all(), step
    return arrays


@ENGINES
@pytest.mark.parametrize("seed", [0, 3, 16])
def test_random_expressions_give_numpys_answers_or_are_refused(engine, seed):
    check_random_expressions(engine, seed)


def test_many_more_do_so_in_the_reference_and_compiling_keeps_their_bits():
    for seed in range(20, 80):
        plain = check_random_expressions(reference, seed)
    for ours, theirs in zip(worked_out(compiled, *steps_that_numpy_takes(seed))[0], plain, strict=True):
        np.testing.assert_array_equal(ours, theirs)


def test_whole_powers_and_remainders_of_floats_are_exact():
    assert portable(np.power, [3, -2, 10, 2], [3, 5, 7, -3]).tolist() == [27, -32, 1e7, 0.125]
    a, b = np.float32([1, 1e9, -1e-9, 7.5]), np.float32([0.1, 2 * np.pi, 1, -2.5])
    assert portable(np.remainder, a, b).tolist() == (a % b).tolist()
    assert portable(np.floor_divide, a[::2], b[::2]).tolist() == [9, -1]


OF_VECTORS = {
    "dot": lambda a, b: np.dot(a, b) + a @ b + np.dot(a > 0, b > 0),
    "dot with a number": lambda a, b: np.dot(a, b[1]),
    "cross": lambda a, b: np.cross(a, b) + np.cross((1, 0, 2), b),
    "norms": lambda a, b: sum(np.linalg.norm(a, order) * (9 + order) for order in (0, 1, 2, 3, -1, 0.5)),
    "extreme norms": lambda a, b: np.linalg.norm(a, ord=np.inf, axis=-1) - np.linalg.norm(b, -np.inf, 0),
    "sums": lambda a, b: np.sum(a > 0) + np.sum(b, axis=0) * np.mean(a, -1) + np.mean(b > 0),
    "extremes": lambda a, b: np.max(a) - 2 * np.min(b, axis=0) + (np.any(a > 1) + np.all(b < 1)),
    "rounding": lambda a, b: np.round(a, 2) + np.clip(a, a_max=b, a_min=(0, -1, 0)),
    "parts": lambda a, b: a[::-1] * b[-1] + np.where(a > b, a, [1, 2, 3]),
}


def in_place(a, b):
    total = a * 1
    alias = total
    alias += b
    constant = np.array([1.0, 0, 2])
    constant *= total
    return total + constant


@ENGINES
@pytest.mark.parametrize("function", [*OF_VECTORS.values(), in_place], ids=[*OF_VECTORS, "in place"])
def test_vectors_work_as_numpys_do(engine, function):
    a, b = RANDOM.normal(size=(2, 3, 21)).astype(np.float32)
    found = stepped(engine, lambda batch: batch.write(a=function(batch.old("a"), batch.old("b"))), Table.of(a=a, b=b))
    expected = [np.broadcast_to(function(*pair), 3) for pair in zip(a.T, b.T, strict=True)]
    np.testing.assert_allclose(found["a"][:, :21].T, expected, rtol=1e-5, atol=1e-5)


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
        stepped(reference, lambda batch: function(batch.old("a")), Table.of(a=np.ones((3, 2))))


@ENGINES
def test_a_guard_leaves_the_other_rows_as_they_were(engine):
    def formula(batch):
        if batch.only(batch.old("n") % 3 == 0) and batch.only(batch.old("n") > 16):
            batch.write(n=-batch.old("n"))

    found = stepped(engine, formula, Table.of(n=np.arange(27)))["n"][:27]
    assert found.tolist() == [-n if n in (18, 21, 24) else n for n in range(27)]
