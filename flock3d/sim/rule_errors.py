"""The errors for a user's rule: which rule, which line, and what to write instead."""

import dis
import inspect
import linecache
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from flock3d.behaviors.rule import Rule
from flock3d.core.errors import RuleError
from flock3d.engine.errors import FormulaError, NeighborLoopError
from flock3d.engine.values import Value, observer
from flock3d.engine.values.branching import every_path
from flock3d.sim.rule_rewrites import rewritten

NOT_FINITE = (
    "it gives NaN or infinity, as a division by 0 or the root of a negative number does. "
    "Write x / np.maximum(y, 1e-6) and np.sqrt(np.maximum(x, 0))"
)


def rule_error(rule: Rule, reason: str, line: int | None = None) -> RuleError:
    """With no `line`, the rule's last `return` is blamed."""
    code = rule.function.__code__
    returns = [each.positions for each in dis.get_instructions(code) if each.opname.startswith("RETURN")]
    line = line or max((each.lineno or 0 for each in returns if each), default=code.co_firstlineno)
    source = linecache.getline(code.co_filename, line).strip()
    quote = f" (`{source}`)" if source else ""
    place = f"in {Path(code.co_filename).name} at line {line}{quote}"
    return RuleError(f"the {rule.noun} {rule.name}, {place}: {reason}", rule.name)


@contextmanager
def blame(rule: Rule) -> Iterator[None]:
    """Turn whatever a user's rule raises into a `RuleError`."""
    try:
        yield
    except (Exception, FormulaError, SystemExit) as error:
        if rule.is_built_in or isinstance(error, MemoryError):
            raise
        reason = str(error) if isinstance(error, FormulaError) else f"it raises {type(error).__name__}: {error}"
        innermost_first = reversed(list(traceback.walk_tb(error.__traceback__)))
        line = _line_in_rule(rule, innermost_first)
        if isinstance(error, FormulaError):
            reason = with_rewrite(reason, rule, line, isinstance(error, NeighborLoopError))
        raise rule_error(rule, reason, line) from error


def with_rewrite(reason: str, rule: Rule, line: int | None, has_neighbor_loop: bool = False) -> str:
    """Add what to write in place of the line, if that is known."""
    instead = rewritten(rule.function.__code__.co_filename, line, has_neighbor_loop) if line else ""
    return f"{reason}. Write instead: `{instead}`" if instead else reason


def invalid_value_error(rule: Rule, replay: Callable[[], Iterable[Value]]) -> RuleError:
    """`replay` runs the rule in numpy for a bird whose step failed, and returns the rule's results. It may raise."""
    origins = _Origins(rule)
    token = observer.set(origins.record)
    try:
        with np.errstate(all="ignore"), blame(rule):
            results = list(replay())
    finally:
        observer.reset(token)
    worst = max(results, key=_severity)
    line = origins.line_of(worst)
    return rule_error(rule, origins.reasons.get(line, NOT_FINITE) if _is_poison(worst) else NOT_FINITE, line)


def current_line(rule: Rule) -> int | None:
    """The running line of the rule's file. The search stops at the kernel, as the caller of `step` may be there too."""
    frames = traceback.walk_stack(inspect.currentframe())
    return _line_in_rule(rule, takewhile(lambda each: each[0].f_code is not every_path.__code__, frames))


def _line_in_rule(rule: Rule, innermost_first: Iterable[tuple[FrameType, int]]) -> int | None:
    file = rule.function.__code__.co_filename
    return next((line for frame, line in innermost_first if frame.f_code.co_filename == file), None)


class _Origins:
    """The line at which each invalid value first arose. Many are harmless, in the unselected arm of a `where`."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._lines: dict[int, tuple[Value, int | None]] = {}  # by `id`; holding the value keeps that unique
        self.reasons: dict[int | None, str] = {}  # for poison, by line

    def record(self, result: Any, operands: tuple[Any, ...], reason: str) -> None:
        if type(result) is not Value or not _is_invalid(result):
            return
        line = current_line(self._rule)
        if reason and np.any(operands[-1].raw):
            self.reasons.setdefault(line, reason)
        cause = max((each for each in operands if id(each) in self._lines), key=_severity, default=None)
        is_inherited = cause is not None and _is_poison(cause) == _is_poison(result)
        self._lines[id(result)] = (result, self.line_of(cause) if is_inherited else line)

    def line_of(self, value: Any) -> int | None:
        return self._lines.get(id(value), (value, None))[1]


def _severity(value: Value) -> tuple[bool, ...]:
    """Poison, then NaN, then infinity."""
    return _is_poison(value), bool(np.isnan(value.raw).any()), _is_invalid(value)


def _is_poison(value: Value) -> bool:
    return value.poison is not None and bool(np.any(value.poison.raw))


def _is_invalid(value: Value) -> bool:
    return _is_poison(value) or not np.isfinite(value.raw).all()
