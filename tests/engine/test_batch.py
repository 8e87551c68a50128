"""Masking rows, and probing what a formula does for one of them."""

import numpy as np

from flock3d.engine.table import Table
from tests.engine.formulas import ENGINES, inputs_of, run_formula


@ENGINES
def test_a_mask_leaves_the_other_rows_as_they_were(engine):
    def formula(batch):
        if batch.mask(batch.old("n") % 3 == 0) and batch.mask(batch.old("n") > 16):
            batch.write(n=-batch.old("n"))

    found = run_formula(engine, formula, Table.of(n=np.arange(27)))["n"][:27]
    assert found.tolist() == [-n if n in (18, 21, 24) else n for n in range(27)]


@ENGINES
def test_a_probe_reports_the_vector_and_the_row_of_each_formula_that_does_not_mask_the_row_out(engine):
    def double(batch):
        batch.write(v=2 * batch.new("v"))
        batch.probe(batch.new("v") + np.array([0, 10, 20]))

    def clear_others(batch):
        if batch.mask(batch.old("v").x != 11):
            batch.write(v=0)

    table = Table.of(v=np.arange(20.0) * np.ones((3, 1)))
    program = engine.Program([double, clear_others, double])
    first, masked, last = program.probe(inputs_of(table), 11, engine.resident(table).successor())
    assert (first.vector.tolist(), first.row.tolist()) == ([11, 21, 31], [22, 22, 22])
    assert (masked.vector, masked.row) == (None, None)
    assert (last.vector.tolist(), last.row.tolist()) == ([22, 32, 42], [44, 44, 44])
