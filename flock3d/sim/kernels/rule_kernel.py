"""What the kernels of behaviours and of integrators share: calling the rule, checking it, and applying its requests."""

import inspect
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.requests import Requests
from flock3d.behaviors.rng import stream_id
from flock3d.behaviors.rule import Function, Rule
from flock3d.engine.batch import Batch
from flock3d.engine.values import Mask, Scalar, Value, Vec, Vector, merge_poison
from flock3d.engine.values.branching import Paths
from flock3d.engine.vectors import length, where
from flock3d.sim.kernels.births import request_turnover
from flock3d.sim.kernels.transitions import Writes, apply_transitions


class Evaluation(NamedTuple):
    """All that a rule computed, on one path through it."""

    results: tuple[Scalar | Vector, ...]  # what it returned, which must be finite
    requests: Requests

    @property
    def states(self) -> list[tuple[str, Scalar | Vector]]:
        """What it sets, for the bird and for its children."""
        births = self.requests.births
        for_children = [
            (name, where(each.condition, value, 0)) for each in births for name, value in each.state.items()
        ]
        return [*self.requests.state.items(), *for_children]

    @property
    def values(self) -> list[Value]:
        requests = self.requests
        take_off = requests.take_off.condition if requests.take_off else None
        conditions = (take_off, requests.land_at_home, requests.removal, *(each.condition for each in requests.births))
        results = (*self.results, *(value for _, value in self.states), *conditions)
        return [component for each in results if each is not None for component in _components(each)]


class RuleKernel(ABC):
    """Where its rule gives NaN or poison, or raises, it sets `fault`, which fails the step."""

    rule: Rule

    @property
    def rules(self) -> tuple[Rule, ...]:
        """All whose functions it calls."""
        return (self.rule,)

    @property
    def is_built_in(self) -> bool:
        return all(each.is_built_in for each in self.rules)

    @abstractmethod
    def __call__(self, batch: Batch) -> None: ...

    @abstractmethod
    def evaluate(self, batch: Batch) -> Paths[Evaluation]: ...

    def conditions(self, batch: Batch) -> list[Mask]:
        """Those that chose the birds, if they may be poison."""
        return []

    def _apply_requests(self, paths: Paths[Evaluation], batch: Batch) -> Mask:
        """Returns where the rule is valid."""
        is_valid = paths.select(self._is_valid)
        poison = merge_poison(paths.poison, *(each.poison for each in self.conditions(batch)))
        if poison is not None:
            is_valid = ~poison & is_valid
        writes = paths.map(lambda each: self._writes(each.requests, batch))
        for name in dict.fromkeys(name for each in writes for name in each):
            batch.write(**{name: writes.select(lambda each, name=name: _written(each, name, batch))})  # type: ignore[misc]
        batch.write(fault=where(is_valid, batch.new("fault"), stream_id(self.rule.name)))
        return is_valid

    def _writes(self, requests: Requests, batch: Batch) -> Writes:
        return apply_transitions(batch, requests) | request_turnover(batch, self.rule, requests)

    def _is_valid(self, evaluation: Evaluation) -> Mask:
        """State may be infinite only on purpose: if it starts so, or if the rule writes `np.inf`."""
        rule = self.rule
        is_valid: Mask = True
        for result in evaluation.results:
            is_valid = np.isfinite(length(result) if type(result) is Vec else result) & is_valid
        for name, value in evaluation.states:
            is_unbounded = rule.is_built_in or np.isinf(rule.state[name]).any()
            for each in _components(value):
                may_be_infinite = is_unbounded or each.has_explicit_infinity
                is_valid = is_valid & (~np.isnan(each) if may_be_infinite else np.isfinite(each))
        # Tests show that the built-in rules make no poison, which saves them computing its mask.
        poison = None if rule.is_built_in else merge_poison(*(each.poison for each in evaluation.values))
        return is_valid if poison is None else ~poison & is_valid


def arguments_for(function: Function, rule: Rule, bird: Bird) -> dict[str, Any]:
    """The rule's settings that one of its functions takes."""
    names = list(inspect.signature(function).parameters)[len(rule.leading) :]
    return {name: bird.context.arguments[rule.name][name] for name in names}


def _written(writes: Writes, name: str, batch: Batch) -> Scalar | Vector:
    return batch.as_column(name, writes[name]) if name in writes else batch.new(name)


def _components(value: Scalar | Vector) -> tuple[Value, ...]:
    return tuple(value) if type(value) is Vec else (value,)
