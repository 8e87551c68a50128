"""Python's `if` on a value: the function is called once for each path through it, and the results are selected.

This is symbolic execution with path merging. A path is a sequence of answers to `bool(value)`.
"""

import builtins
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from flock3d.engine.dtypes import BOOL
from flock3d.engine.errors import FormulaError
from flock3d.engine.ir import Node
from flock3d.engine.values.casting import cast
from flock3d.engine.values.poison import merge_poison
from flock3d.engine.values.scalar import Mask, Scalar, Value, decider
from flock3d.engine.values.vector import Vector

MAX_PATHS = 64

TOO_MANY_PATHS = (
    f"it has over {MAX_PATHS} ways through its conditions, since each `if` in a row doubles them. Write some as "
    "np.where(condition, a, b), and a `while` as a `for` over a fixed range"
)
PER_NEIGHBOR = (
    "`if`, `and`, `or` and `not` cannot test each neighbour. Write near.where(condition) to keep some of them, "
    "np.where(condition, a, b) to choose for each, and &, | and ~ to join conditions"
)
NOT_REPEATABLE = "it tests other conditions each time that it is called; keep what it remembers in bird.set(...)"

Result = TypeVar("Result")
Other = TypeVar("Other")


class Path(NamedTuple, Generic[Result]):
    taken: Mask  # the rows that follow it
    result: Result


@dataclass
class Paths(Generic[Result]):
    """Every way through a function that returns. No row follows two."""

    paths: list[Path[Result]] = field(default_factory=list)
    poison: Mask | None = None  # the rows for which a condition is poison, or the function raises

    def __iter__(self) -> Iterator[Result]:
        return (path.result for path in self.paths)

    def map(self, function: Callable[[Result], Other]) -> "Paths[Other]":
        return Paths([Path(path.taken, function(path.result)) for path in self.paths], self.poison)

    def select(self, part: Callable[[Result], Scalar | Vector]) -> Scalar | Vector:
        """For each row, a part of the result of its own path."""
        *others, last = self.paths
        selected = part(last.result)
        for path in reversed(others):
            selected = np.where(path.taken.replace(poison=None), part(path.result), selected)
        return selected


def every_path(function: Callable[[], Result]) -> Paths[Result]:
    """As in plain Python, an exception matters only to the rows that reach it. It is raised here if all do."""
    found: Paths[Result] = Paths()
    errors: list[Exception] = []
    pending = [_Walk([])]
    while pending:
        if len(found.paths) + len(errors) == MAX_PATHS:
            raise FormulaError(TOO_MANY_PATHS)
        walk = pending.pop()
        token = decider.set(walk.decide)
        try:
            result = function()
        except MemoryError:
            raise
        except Exception as error:
            errors.append(error)
            found.poison = merge_poison(found.poison, walk.taken.replace(poison=None))
        else:
            found.paths.append(Path(walk.taken, result))
        finally:
            decider.reset(token)
        found.poison = merge_poison(found.poison, walk.taken.poison)
        pending += walk.alternatives
    if not found.paths:
        raise errors[0]
    return found


class _Decision(NamedTuple):
    node: Node | None  # the condition, if it is traced
    answer: bool


class _Walk:
    """One call of the function. It repeats some decisions, and then answers True wherever a row could."""

    def __init__(self, script: list[_Decision]) -> None:
        self.taken: Mask = cast(True, BOOL)
        self.alternatives: list[_Walk] = []
        self._script = script
        self._decisions: list[_Decision] = []
        self._traced: dict[Node, bool] = {}

    def decide(self, value: Value) -> bool:
        if value.search is not None:
            raise FormulaError(PER_NEIGHBOR)
        condition: Mask = cast(value, BOOL)
        node = condition.raw if isinstance(condition.raw, Node) else None
        if node in self._traced:  # as in `close = a and b` and then `if close:`
            return self._traced[node]
        possible = [answer for answer in (True, False) if node or self._is_possible(condition, answer)]
        answer = self._fork(node) if len(possible) == 2 else possible[0]
        if node:
            self._traced[node] = answer
        self.taken = self.taken & (condition if answer else ~condition)
        return answer

    def _is_possible(self, condition: Mask, answer: bool) -> bool:
        """For a constant, or for the numpy engine's arrays."""
        agrees = condition.raw == answer
        return bool(np.any(agrees if isinstance(self.taken.raw, Node) else agrees & self.taken.raw))

    def _fork(self, node: Node | None) -> bool:
        depth = len(self._decisions)
        if depth == MAX_PATHS:
            raise FormulaError(TOO_MANY_PATHS)
        if depth < len(self._script):
            decision = self._script[depth]
            if decision.node is not node:
                raise FormulaError(NOT_REPEATABLE)
        else:
            decision = _Decision(node, True)
            self.alternatives.append(_Walk([*self._decisions, _Decision(node, False)]))
        self._decisions.append(decision)
        return decision.answer


def _extremum(builtin: Callable[..., Any], replaces: Callable[..., Mask], *arguments: Any, **options: Any) -> Any:
    """The same result as the builtin, by selection. It adds no path, and so also works for each neighbour."""
    if options:
        return builtin(*arguments, **options)
    items = list(arguments[0]) if len(arguments) == 1 else arguments
    if not any(type(item) is Value for item in items):
        return builtin(items)
    best, *others = items
    for item in others:
        best = np.where(replaces(item, best), item, best)
    return best


BRANCHLESS_BUILTINS = {
    "min": partial(_extremum, builtins.min, np.less),
    "max": partial(_extremum, builtins.max, np.greater),
}
