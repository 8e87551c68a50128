"""Steering: each behaviour requests an acceleration in turn, and is granted what the budget still allows.

The budget is spent by magnitude (Reynolds' prioritized acceleration allocation), so opposed requests cannot cancel an
emergency.
"""

from dataclasses import dataclass
from functools import cache, reduce

import numpy as np

from flock3d.behaviors.behavior import Behavior
from flock3d.behaviors.bird import Bird
from flock3d.behaviors.columns import State
from flock3d.behaviors.requests import Requests
from flock3d.behaviors.rule import Function, Rule
from flock3d.engine.batch import Batch, Formula
from flock3d.engine.dtypes import BOOL, FLOAT
from flock3d.engine.errors import FormulaError
from flock3d.engine.values import Mask, Vector, as_vector, cast, is_vector, vec
from flock3d.engine.values.branching import Paths, every_path
from flock3d.engine.values.poison import poison_where
from flock3d.engine.vectors import TINY, length, truncate, where
from flock3d.sim.kernels.rule_kernel import Evaluation, RuleKernel, arguments_for
from flock3d.sim.rule_errors import blame

MAX_TALLY = 2.0**24  # requests of one bird; a float32 counts no further


def reset_budget(batch: Batch) -> None:
    settings = batch.inputs.settings
    if settings.is_particle:  # near a perch it is a bird like any other
        budget = where(batch.old("state") == State.FLYING, np.inf, settings.max_acceleration)
    else:
        budget = settings.max_acceleration if settings.arbitration == "priority" else np.inf
    batch.write(acceleration=0.0, budget=budget, fault=0)


@cache  # an engine keeps its compiled code for as long as the formula lives
def truncate_sum(tally_columns: tuple[str, ...]) -> Formula:
    """The kernel that ends arbitration by sum."""

    def kernel(batch: Batch) -> None:
        total = batch.new("acceleration")
        budget = batch.inputs.settings.max_acceleration
        batch.write(acceleration=truncate(total, budget))
        for column in tally_columns:
            requests, trimmed = batch.new(column)[:2]
            has_requested = requests > batch.old(column).x
            batch.write(**{column: vec(requests, trimmed + (has_requested & (length(total) > budget)), 0)})

    return kernel


@dataclass(frozen=True, eq=False)
class Steer(RuleKernel):
    """The kernel for one behaviour."""

    rule: Behavior
    replaced_by: tuple[Behavior, ...]  # it skips the birds that these apply to

    @property
    def rules(self) -> tuple[Rule, ...]:
        return (self.rule, *self.replaced_by)

    def __call__(self, batch: Batch) -> None:
        behavior = self.rule
        if not batch.mask(Bird(batch).is_in(*behavior.states)):
            return
        for other in self.replaced_by:
            with blame(other):
                applies = reduce(np.logical_and, (_test(predicate, other, batch) for predicate in other.when))
                if not batch.mask(np.logical_not(applies & Bird(batch).is_in(*other.states))):
                    return
        with blame(behavior):
            if all(batch.mask(_true_or_poison(_test(predicate, behavior, batch))) for predicate in behavior.when):
                self._apply(self.evaluate(batch), batch)

    def evaluate(self, batch: Batch) -> Paths[Evaluation]:
        """The result is the acceleration, m/s², if there is one."""
        behavior = self.rule

        def call() -> Evaluation:
            requests = Requests(settable=behavior.state)
            bird = Bird(batch, behavior.name, requests)
            returned = behavior(bird, **arguments_for(behavior.function, behavior, bird))
            if returned is not None and not is_vector(returned):
                raise FormulaError("it must return a vector, such as strength * flock3d.vec(0, 1, 0), or None")
            return Evaluation(() if returned is None else (as_vector(returned).astype(FLOAT),), requests)

        return every_path(call)

    def conditions(self, batch: Batch) -> list[Mask]:
        return [] if self.rule.is_built_in else [_test(each, self.rule, batch) for each in self.rule.when]

    def _apply(self, paths: Paths[Evaluation], batch: Batch) -> None:
        is_valid = self._apply_requests(paths, batch)
        if not any(each.results for each in paths):
            return
        acceleration = paths.select(lambda each: each.results[0] if each.results else vec(0, 0, 0))
        bird = Bird(batch)
        may_move = is_valid & (bird.state != State.PERCHED) if State.PERCHED in self.rule.states else is_valid
        # An invalid request becomes 0, since the later kernels still run and must not search around a NaN.
        self._grant(where(may_move, bird.in_plane(acceleration), 0), batch)

    def _grant(self, request: Vector, batch: Batch) -> None:
        magnitude = length(request) + TINY
        budget = batch.new("budget")
        spent = np.minimum(magnitude, budget)
        batch.write(acceleration=batch.new("acceleration") + request * (spent / magnitude), budget=budget - spent)
        batch.probe(request)
        column = self.rule.tally_column
        if column and not batch.inputs.settings.is_particle:  # which has no budget to trim by
            tally = batch.new(column)
            counts = (magnitude > TINY) & (tally.x < MAX_TALLY)
            batch.write(**{column: tally + vec(counts, counts & (spent < magnitude), 0)})


def _true_or_poison(condition: Mask) -> Mask:
    """A bird whose condition is poison passes it, so that its fault gets set."""
    return condition if condition.poison is None else condition | condition.poison


def _test(predicate: Function, behavior: Behavior, batch: Batch) -> Mask:
    def call() -> Mask:
        bird = Bird(batch, f"{behavior.name}?")
        result = predicate(bird, **arguments_for(predicate, behavior, bird))
        if result is None:
            raise FormulaError("its `when` returns nothing; return a condition, such as bird.id < 10")
        return cast(result, BOOL)

    paths = every_path(call)
    return poison_where(paths.select(lambda result: result), paths.poison)
