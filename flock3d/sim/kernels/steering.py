"""Steering: each behaviour requests an acceleration in turn, and is granted what the budget still allows.

The budget is spent by magnitude (Reynolds' prioritized acceleration allocation), so opposed requests cannot cancel an
emergency.
"""

import inspect
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np

from flock3d.behaviors.behavior import Behavior, Function
from flock3d.behaviors.bird import Bird, Requests
from flock3d.behaviors.columns import State
from flock3d.behaviors.rng import stream_id
from flock3d.engine.batch import Batch, Formula
from flock3d.engine.dtypes import BOOL, FLOAT
from flock3d.engine.errors import FormulaError
from flock3d.engine.values import Mask, Scalar, Value, Vec, Vector, as_vector, cast, is_vector, merge_poison, vec
from flock3d.engine.vectors import TINY, length, truncate, where
from flock3d.sim.kernels.transitions import apply_transitions
from flock3d.sim.rule_errors import blame

MAX_TALLY = 2.0**24  # requests of one bird; a float32 counts no further


def reset_budget(batch: Batch) -> None:
    settings = batch.inputs.settings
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


class Evaluation(NamedTuple):
    """All that a behaviour computed for a bird."""

    acceleration: Vector | None  # m/s²
    requests: Requests
    predicates: list[Mask]  # the results of a user's `when`

    @property
    def values(self) -> list[Value]:
        requests = self.requests
        take_off = requests.take_off.condition if requests.take_off else None
        results = (self.acceleration, *requests.state.values(), take_off, requests.land_at_home, *self.predicates)
        return [component for each in results if each is not None for component in _components(each)]


@dataclass(frozen=True, eq=False)
class Steer:
    """The kernel for one behaviour. Where that gives NaN or poison, it sets `fault`, which fails the step."""

    behavior: Behavior
    replaced_by: tuple[Behavior, ...]  # it skips the birds that these apply to

    @property
    def is_built_in(self) -> bool:
        return all(each.is_built_in for each in (self.behavior, *self.replaced_by))

    def __call__(self, batch: Batch) -> None:
        behavior = self.behavior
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

    def evaluate(self, batch: Batch) -> Evaluation:
        behavior = self.behavior
        requests = Requests(settable=behavior.state)
        bird = Bird(batch, behavior.name, requests)
        returned = behavior(bird, **_arguments(behavior, behavior.function, bird))
        if returned is not None and not is_vector(returned):
            raise FormulaError("it must return a vector, such as strength * flock3d.vec(0, 1, 0), or None")
        acceleration = None if returned is None else as_vector(returned).astype(FLOAT)
        predicates = () if behavior.is_built_in else behavior.when
        return Evaluation(acceleration, requests, [_test(each, behavior, batch) for each in predicates])

    def _apply(self, evaluation: Evaluation, batch: Batch) -> None:
        is_valid = self._is_valid(evaluation)
        fault = where(is_valid, batch.new("fault"), stream_id(self.behavior.name))
        batch.write(**apply_transitions(batch, evaluation.requests), fault=fault)
        if evaluation.acceleration is None:
            return
        bird = Bird(batch)
        may_move = is_valid & (bird.state != State.PERCHED) if State.PERCHED in self.behavior.states else is_valid
        # An invalid request becomes 0, since the later kernels still run and must not search around a NaN.
        self._grant(where(may_move, bird.in_plane(evaluation.acceleration), 0), batch)

    def _grant(self, request: Vector, batch: Batch) -> None:
        magnitude = length(request) + TINY
        budget = batch.new("budget")
        spent = np.minimum(magnitude, budget)
        batch.write(acceleration=batch.new("acceleration") + request * (spent / magnitude), budget=budget - spent)
        batch.probe(request)
        column = self.behavior.tally_column
        if column:
            tally = batch.new(column)
            counts = (magnitude > TINY) & (tally.x < MAX_TALLY)
            batch.write(**{column: tally + vec(counts, counts & (spent < magnitude), 0)})

    def _is_valid(self, evaluation: Evaluation) -> Mask:
        """State may be infinite only on purpose: if it starts so, or if the rule writes `np.inf`."""
        is_valid: Mask = True if evaluation.acceleration is None else np.isfinite(length(evaluation.acceleration))
        for name, value in evaluation.requests.state.items():
            is_unbounded = self.behavior.is_built_in or np.isinf(self.behavior.state[name]).any()
            for each in _components(value):
                may_be_infinite = is_unbounded or each.has_explicit_infinity
                is_valid = is_valid & (~np.isnan(each) if may_be_infinite else np.isfinite(each))
        # Tests show that the built-in behaviours make no poison, which saves them computing its mask.
        poison = None if self.behavior.is_built_in else merge_poison(*(each.poison for each in evaluation.values))
        return is_valid if poison is None else ~poison & is_valid


def _components(value: Scalar | Vector) -> tuple[Value, ...]:
    return tuple(value) if type(value) is Vec else (value,)


def _true_or_poison(condition: Mask) -> Mask:
    """A bird whose condition is poison passes it, so that its fault gets set."""
    return condition if condition.poison is None else condition | condition.poison


def _test(predicate: Function, behavior: Behavior, batch: Batch) -> Mask:
    bird = Bird(batch, f"{behavior.name}?")
    result = predicate(bird, **_arguments(behavior, predicate, bird))
    if result is None:
        raise FormulaError("its `when` returns nothing; return a condition, such as bird.id < 10")
    return cast(result, BOOL)


def _arguments(behavior: Behavior, function: Function, bird: Bird) -> dict[str, Any]:
    """The behaviour's settings that one of its functions takes."""
    names = list(inspect.signature(function).parameters)[1:]
    return {name: bird.context.arguments[behavior.name][name] for name in names}
