"""Arbitration: each behaviour asks for an acceleration in turn, and is granted what the budget still allows.

It is their magnitudes that spend the budget, so opposed requests cannot cancel an emergency.
"""

import inspect
import pickle
import random
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from flock3d.behaviors.bird import Bird
from flock3d.behaviors.chance import stream
from flock3d.behaviors.registry import Behavior, Function
from flock3d.engine.algebra import TINY, length, truncate, where
from flock3d.engine.batch import Batch
from flock3d.engine.values import FormulaError, Mask, Vec, Vector, vector


class BrokenRule(Exception):
    """A user's rule has raised an error."""

    def __init__(self, behavior: Behavior, error: Exception) -> None:
        self.behavior, self.error = behavior, error


def open_budget(batch: Batch) -> None:
    settings = batch.inputs.settings
    budget = settings.max_acceleration if settings.arbitration == "priority" else np.inf
    batch.write(acceleration=0.0, budget=budget, fault=0)


def trim_sum(batch: Batch) -> None:
    """Where the requests are simply added."""
    batch.write(acceleration=truncate(batch.new("acceleration"), batch.inputs.settings.max_acceleration))


@dataclass(frozen=True)
class Steer:
    """The formula for one behaviour."""

    behavior: Behavior
    replaced_by: tuple[Behavior, ...]  # for the birds that those concern

    def __call__(self, batch: Batch) -> None:
        rule = self.behavior  # the one at fault, should anything be raised
        try:
            if not batch.only(Bird(batch, rule.name).is_in(*rule.states)):
                return
            for rule in self.replaced_by:
                if not batch.only(np.logical_not(_concerns(rule, batch) & Bird(batch, rule.name).is_in(*rule.states))):
                    return
            rule = self.behavior
            if all(batch.only(_holds(condition, rule, batch)) for condition in rule.when):
                self._ask(Bird(batch, rule.name))
        except Exception as error:
            if rule.is_built_in or isinstance(error, MemoryError):
                raise
            raise BrokenRule(rule, error) from error

    def _ask(self, bird: Bird) -> None:
        """A bird for which the behaviour gives no number is left as it was."""
        behavior, batch = self.behavior, bird.batch
        generators = _generators(behavior)
        request = _request(behavior(bird, **_arguments(behavior, behavior.function, bird)), bird)
        if _generators(behavior) != generators:
            raise FormulaError("it draws from a generator, which would give all birds one number; write bird.random()")
        sound: Mask = True if request is None else np.isfinite(length(request))
        for name, value in bird.changes.items():
            if name not in behavior.state:
                raise FormulaError(
                    f"it sets '{name}', which it does not declare; write @behavior(state={{'{name}': 0.0}})"
                )
            sound = np.logical_and(sound, np.all(value == value) if isinstance(value, Vec) else value == value)
        batch.write(**{name: where(sound, value, batch.new(name)) for name, value in bird.changes.items()})
        batch.write(fault=where(sound, batch.new("fault"), stream(behavior.name)))
        if request is None:
            return
        request, budget = where(sound, request, 0), batch.new("budget")
        size = length(request) + TINY
        spent = np.minimum(size, budget)
        batch.write(acceleration=batch.new("acceleration") + request * (spent / size), budget=budget - spent)
        batch.note(request)


def _concerns(behavior: Behavior, batch: Batch) -> Mask:
    return reduce(np.logical_and, (_holds(condition, behavior, batch) for condition in behavior.when))


def _holds(condition: Function, behavior: Behavior, batch: Batch) -> Mask:
    bird = Bird(batch, f"{behavior.name}?")
    return condition(bird, **_arguments(behavior, condition, bird))


def _arguments(behavior: Behavior, function: Any, bird: Bird) -> dict[str, Any]:
    """Those of the behaviour's settings that a function of it takes."""
    names = list(inspect.signature(function).parameters)[1:]
    return {name: bird.context.arguments[behavior.name][name] for name in names}


def _generators(behavior: Behavior) -> bytes:
    """The states of the random generators that a user's rule can reach."""
    if behavior.is_built_in:
        return b""
    own = [each for each in list(behavior.function.__globals__.values()) if isinstance(each, np.random.Generator)]
    shared = [random.getstate(), np.random.get_state()]  # noqa: NPY002 - it is only looked at
    return pickle.dumps(shared + [each.bit_generator.state for each in own])


def _request(returned: Any, bird: Bird) -> Vector | None:
    if returned is None:
        return None
    if not isinstance(returned, Vec | tuple | list | np.ndarray):
        raise FormulaError("it must return a vector, such as strength * flock3d.vec(0, 1, 0), or None")
    return bird.in_plane(vector(returned))
