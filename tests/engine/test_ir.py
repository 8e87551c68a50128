"""What tracing records."""

import numpy as np

from flock3d.engine.ir import Op, ReduceNode, Reduction
from flock3d.engine.search import Search
from flock3d.engine.table import Table
from flock3d.engine.trace import trace
from tests.engine.formulas import inputs_of

TABLE = Table.of(position=np.zeros((3, 2)), a=np.zeros(2))


def test_a_repeated_operation_is_recorded_once():
    traced = trace(lambda batch: batch.write(a=batch.old("a") * 2 + batch.old("a") * 2), inputs_of(TABLE))
    assert [node.op for node in traced.graph.nodes.values()] == [Op.LOAD_OLD, Op.CONSTANT, Op.MULTIPLY, Op.ADD]


def test_a_reduction_that_needs_another_is_one_deeper():
    def formula(batch):
        near = batch.inputs.now.rows.search(Search(batch.old("position"), 1.0))
        batch.write(a=near.sum(near.a - near.sum(near.a)))

    nodes = trace(formula, inputs_of(TABLE)).graph.nodes.values()
    reductions = [(node.reduction, node.depth) for node in nodes if isinstance(node, ReduceNode) and node.term.search]
    assert reductions[0] == (Reduction.SUM, 1)
    assert reductions[-1] == (Reduction.SUM, 2)


def test_the_digest_follows_the_operations_but_not_the_values_of_parameters():
    def digest(factor, gain):
        def formula(batch):
            batch.write(a=batch.old("a") * factor * batch.inputs.gain)

        return trace(formula, inputs_of(TABLE, gain=gain)).digest

    assert digest(2, gain=1.0) == digest(2, gain=5.0) != digest(3, gain=1.0)
