"""An elementwise function gives numpy's answer or is refused. Each engine is compared with plain numpy."""

import numpy as np
import pytest

from flock3d import vec
from flock3d.engine.backends import glsl, llvm
from flock3d.engine.backends import numpy as numpy_engine
from flock3d.engine.dtypes import BOOL, FLOAT
from flock3d.engine.errors import FormulaError
from flock3d.engine.table import Table
from flock3d.engine.values import Value, portable
from tests.engine.formulas import ENGINES, run_formula
from tests.engine.values import expressions
from tests.engine.values.expressions import ANGLE_ERROR_SCALES, CALLS, ROWS

TOLERANCE, POWER_TOLERANCE = 3e-6, 3e-5  # as docs/rules.md states them
SMALLEST, LARGEST = 2e-38, 1e38  # beyond these a float may count as 0, or as infinite


def random_program(seed):
    """Call every function once, on earlier results. A call that numpy rejects must be rejected too, and is left out."""
    random = np.random.default_rng(seed)
    columns = expressions.columns(random)
    arrays = [*columns, *(each > 0 for each in columns[1:3])]
    values, steps = [Value(each, each.dtype.type) for each in arrays], []
    for name in random.permutation(list(CALLS)).tolist():
        # Half of them stay close to the columns, since deep results are mostly NaN or conditions.
        step = expressions.random_step(random, name, len(values) if random.random() < 0.5 else 6)
        with np.errstate(all="ignore"):
            try:
                expected = expressions.numpy_result(step, arrays)[0]
            except TypeError:
                with pytest.raises(FormulaError):
                    expressions.apply_step(step, values)
                continue
            values.append(expressions.apply_step(step, values))
        arrays.append(np.ones(ROWS, np.int64 if expected.dtype.kind == "i" else expected.dtype))
        steps.append(step)
    return columns, steps


def evaluate(engine, columns, steps):
    """Each step's result, and the rows in which it is poison. A 64-bit integer is stored as three words of 21 bits."""
    dtypes = []

    def formula(batch):
        values = [batch.old(f"in{index}") for index in range(4)]
        values += [each > 0 for each in values[1:3]]
        for step in steps:
            values.append(expressions.apply_step(step, values))
        dtypes[:] = [each.dtype for each in values]
        for index, value in enumerate(values):
            whole = value if value.dtype is not FLOAT else value > 0
            words = vec((whole >> 42), (whole >> 21) & (2**21 - 1), whole & (2**21 - 1))
            poison = False if value.poison is None else value.poison
            batch.write(**{f"float{index}": value, f"words{index}": words, f"poison{index}": poison})

    zeros_by_name = {"float": np.zeros(ROWS), "words": np.zeros((3, ROWS), int), "poison": np.zeros(ROWS, int)}
    outputs = {f"{name}{index}": zeros for index in range(6 + len(steps)) for name, zeros in zeros_by_name.items()}
    new = run_formula(
        engine, formula, Table.of(**{f"in{index}": each for index, each in enumerate(columns)}, **outputs)
    )
    arrays = []
    for index, dtype in enumerate(dtypes):
        whole = [2**42, 2**21, 1] @ new[f"words{index}"][:, :ROWS].astype(np.int64)
        arrays.append(new[f"float{index}"][:ROWS] if dtype is FLOAT else whole.astype(bool if dtype is BOOL else int))
    return arrays, [new[f"poison{index}"][:ROWS] == 1 for index in range(len(dtypes))]


def agrees(step, found, expected):
    if step.name == "round to tens" and expected.dtype.kind == "i":  # numpy does that in double precision
        return abs(found - expected) <= abs(expected) >> 51
    if expected.dtype.kind != "f":
        return found == expected
    size = ANGLE_ERROR_SCALES[step.name](expected) if step.name in ANGLE_ERROR_SCALES else abs(expected)
    is_close = abs(found - expected) <= (POWER_TOLERANCE if "pow" in step.name else TOLERANCE) * size + SMALLEST
    is_huge = (np.minimum(abs(found), abs(expected)) > LARGEST) & (np.sign(found) == np.sign(expected))
    return (is_close & np.isfinite(expected)) | is_huge | (np.isnan(found) & np.isnan(expected))


def check_random_expressions(engine, seed):
    """Each step is compared with numpy's answer for the operands that it actually got, so errors do not add up."""
    columns, steps = random_program(seed)
    arrays, poisons = evaluate(engine, columns, steps)
    for step, found, poison in zip(steps, arrays[6:], poisons[6:], strict=True):
        expected, operands = expressions.numpy_result(step, arrays)
        assert found.dtype.kind == expected.dtype.kind, step
        inherited = np.any([poisons[each[0]] for each in step.operands if isinstance(each, list)], axis=0)
        may_be_poison = expressions.may_be_poison(step, operands)
        if "pow" in step.name and expected.dtype.kind == "i":
            exponent = step.operands[1]
            may_be_poison |= (arrays[exponent[0]] if isinstance(exponent, list) else exponent) < 0
        is_subnormal = np.any([(abs(each) < SMALLEST) & (each != 0) for each in map(np.float64, operands)], axis=0)
        with np.errstate(all="ignore"):
            is_right = np.where(poison, may_be_poison, agrees(step, found, expected))
        wrong = ~(is_right | inherited | (is_subnormal & (engine is glsl)))
        assert not wrong.any(), (step, [each[wrong] for each in operands], found[wrong], expected[wrong])
        if expected.dtype.kind == "i" and step.name in expressions.MAY_OVERFLOW:  # where numpy itself would wrap
            assert (poison | inherited)[expressions.magnitude(step, operands) > 9.1e18].all(), step
    return arrays


@ENGINES
@pytest.mark.parametrize("seed", [0, 3, 16])
def test_random_expressions_give_numpys_answers_or_are_refused(engine, seed):
    check_random_expressions(engine, seed)


def test_many_more_expressions_are_right_in_the_numpy_engine_and_compiling_keeps_their_bits():
    for seed in range(20, 80):
        plain = check_random_expressions(numpy_engine, seed)
    for ours, theirs in zip(evaluate(llvm, *random_program(seed))[0], plain, strict=True):
        np.testing.assert_array_equal(ours, theirs)


def test_whole_powers_and_remainders_of_floats_are_exact():
    assert portable(np.power, [3, -2, 10, 2], [3, 5, 7, -3]).tolist() == [27, -32, 1e7, 0.125]
    a, b = np.float32([1, 1e9, -1e-9, 7.5]), np.float32([0.1, 2 * np.pi, 1, -2.5])
    assert portable(np.remainder, a, b).tolist() == (a % b).tolist()
    assert portable(np.floor_divide, a[::2], b[::2]).tolist() == [9, -1]
