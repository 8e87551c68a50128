"""Arbitration: each behaviour asks for an acceleration in turn, and is granted what the budget still allows.

It is their magnitudes that spend the budget, so opposed requests cannot cancel an emergency.
"""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.registry import Behavior, Function
from flock3d.behaviors.rng import stream
from flock3d.engine.batch import Batch
from flock3d.engine.ir import BOOL, FLOAT, FormulaError
from flock3d.engine.values.value import Mask, Scalar, Value, Vec, Vector, any_poison, converted, is_vector, vec, vector
from flock3d.engine.vectors import TINY, length, truncate, where
from flock3d.sim import rule_errors

MOST_TALLIED = 2.0**24  # requests of one bird; a float counts no further


def open_budget(batch: Batch) -> None:
    settings = batch.inputs.settings
    budget = settings.max_acceleration if settings.arbitration == "priority" else np.inf
    batch.write(acceleration=0.0, budget=budget, fault=0)


@dataclass(frozen=True, eq=False)
class TrimSum:
    """The formula that ends arbitration where the requests are simply added."""

    tallies: tuple[str, ...]  # the columns of the users' rules that are on

    def __call__(self, batch: Batch) -> None:
        total, budget = batch.new("acceleration"), batch.inputs.settings.max_acceleration
        batch.write(acceleration=truncate(total, budget))
        for column in self.tallies:
            requests, trimmed = batch.new(column)[:2]
            has_asked = requests > batch.old(column).x
            batch.write(**{column: vec(requests, trimmed + (has_asked & (length(total) > budget)), 0)})


class Answer(NamedTuple):
    """What a behaviour hands in for a bird."""

    request: Vector | None  # m/s²
    state: dict[str, Scalar | Vector]
    conditions: list[Mask]  # of its `when`

    @property
    def values(self) -> list[Value]:
        given = (self.request, *self.state.values(), *self.conditions)
        return [part for each in given if each is not None for part in _parts(each)]


@dataclass(frozen=True, eq=False)
class Steer:
    """The formula for one behaviour. It marks a bird for which that gives no number, and the step is then void."""

    behavior: Behavior
    replaced_by: tuple[Behavior, ...]  # for the birds that those concern

    @property
    def is_built_in(self) -> bool:
        return all(each.is_built_in for each in (self.behavior, *self.replaced_by))

    def __call__(self, batch: Batch) -> None:
        behavior = self.behavior
        if not batch.only(Bird(batch, behavior.name).is_in(*behavior.states)):
            return
        for other in self.replaced_by:
            with _blaming(other):
                concerns = reduce(np.logical_and, (_holds(condition, other, batch) for condition in other.when))
                if not batch.only(np.logical_not(concerns & Bird(batch, other.name).is_in(*other.states))):
                    return
        with _blaming(behavior):
            if all(batch.only(_or_poison(_holds(condition, behavior, batch))) for condition in behavior.when):
                self._grant(self.ask(batch), batch)

    def ask(self, batch: Batch) -> Answer:
        behavior = self.behavior
        bird = Bird(batch, behavior.name, behavior.state)
        returned = behavior(bird, **_arguments(behavior, behavior.function, bird))
        if returned is not None and not is_vector(returned):
            raise FormulaError("it must return a vector, such as strength * flock3d.vec(0, 1, 0), or None")
        request = None if returned is None else vector(returned).astype(FLOAT)
        conditions = () if behavior.is_built_in else behavior.when
        return Answer(request, bird.changes, [_holds(each, behavior, batch) for each in conditions])

    def _grant(self, answer: Answer, batch: Batch) -> None:
        is_sound = self._is_sound(answer)
        batch.write(**answer.state, fault=where(is_sound, batch.new("fault"), stream(self.behavior.name)))
        if answer.request is None:
            return
        # The later formulas still run, and must not search around a position that is NaN.
        request = where(is_sound, Bird(batch, self.behavior.name).in_plane(answer.request), 0)
        size, budget = length(request) + TINY, batch.new("budget")
        spent = np.minimum(size, budget)
        batch.write(acceleration=batch.new("acceleration") + request * (spent / size), budget=budget - spent)
        batch.note(request)
        if column := self.behavior.tally:
            tally = batch.new(column)
            counts = (size > TINY) & (tally.x < MOST_TALLIED)
            batch.write(**{column: tally + vec(counts, counts & (spent < size), 0)})

    def _is_sound(self, answer: Answer) -> Mask:
        """A state may be infinite only on purpose: if it starts so, or if the rule writes `np.inf`."""
        is_sound: Mask = True if answer.request is None else np.isfinite(length(answer.request))
        for name, value in answer.state.items():
            is_unbounded = self.behavior.is_built_in or np.isinf(self.behavior.state[name]).any()
            for part in _parts(value):
                is_sound = is_sound & (~np.isnan(part) if is_unbounded or part.names_infinity else np.isfinite(part))
        # The built-in ones are tested not to make any, which spares them the work.
        poison = None if self.behavior.is_built_in else any_poison(*(each.poison for each in answer.values))
        return is_sound if poison is None else ~poison & is_sound


@contextmanager
def _blaming(behavior: Behavior) -> Iterator[None]:
    try:
        yield
    except (Exception, FormulaError, SystemExit) as error:
        if behavior.is_built_in or isinstance(error, MemoryError):
            raise
        raise rule_errors.raised(behavior, error) from error


def _parts(value: Scalar | Vector) -> tuple[Value, ...]:
    return tuple(value) if type(value) is Vec else (value,)


def _or_poison(condition: Mask) -> Mask:
    """A bird for which a condition cannot be told is let through, to be marked."""
    return condition if condition.poison is None else condition | condition.poison


def _holds(condition: Function, behavior: Behavior, batch: Batch) -> Mask:
    bird = Bird(batch, f"{behavior.name}?")
    holds = condition(bird, **_arguments(behavior, condition, bird))
    if holds is None:
        raise FormulaError("its `when` returns nothing; return a condition, such as bird.id < 10")
    return converted(holds, BOOL)


def _arguments(behavior: Behavior, function: Any, bird: Bird) -> dict[str, Any]:
    """Those of the behaviour's settings that a function of it takes."""
    names = list(inspect.signature(function).parameters)[1:]
    return {name: bird.context.arguments[behavior.name][name] for name in names}
