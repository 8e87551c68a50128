"""Putting what is wrong with a rule into words: which rule, which line, and what to write instead."""

import dis
import inspect
import linecache
import traceback
from collections.abc import Callable, Iterable
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from flock3d.behaviors.registry import Behavior
from flock3d.core.errors import RuleError
from flock3d.engine.ir import FormulaError
from flock3d.engine.values.value import Value, observer

NO_NUMBER = (
    "it gives NaN or infinity, as a division by 0 or the root of a negative number does. "
    "Write x / np.maximum(y, 1e-6) and np.sqrt(np.maximum(x, 0))"
)


def fault(behavior: Behavior, reason: str, line: int | None = None) -> RuleError:
    """With no line to blame, it is what the rule returns that is wrong."""
    code = behavior.function.__code__
    returns = [each.positions for each in dis.get_instructions(code) if each.opname.startswith("RETURN")]
    line = line or max((each.lineno or 0 for each in returns if each), default=code.co_firstlineno)
    source = linecache.getline(code.co_filename, line).strip()
    place = f"in {Path(code.co_filename).name} at line {line}" + f" (`{source}`)" * bool(source)
    return RuleError(f"the rule {behavior.name}, {place}: {reason}", behavior.name)


def raised(behavior: Behavior, error: BaseException) -> RuleError:
    outermost_first = list(traceback.walk_tb(error.__traceback__))
    reason = str(error) if isinstance(error, FormulaError) else f"it raises {type(error).__name__}: {error}"
    return fault(behavior, reason, _own_line(behavior, reversed(outermost_first)))


def gave_no_number(behavior: Behavior, rehearse: Callable[[], Iterable[Value]]) -> RuleError:
    """`rehearse` runs the rule in numpy for a bird that got none, and gives what the rule hands in."""
    origins = _Origins(behavior)
    token = observer.set(origins.note)
    try:
        with np.errstate(all="ignore"):
            values = list(rehearse())
    finally:
        observer.reset(token)
    culprit = max(values, key=_severity)
    line = origins.line_of(culprit)
    return fault(behavior, origins.reasons.get(line, NO_NUMBER) if _is_poison(culprit) else NO_NUMBER, line)


def current_line(behavior: Behavior) -> int | None:
    """The line of the rule's file that is running. The code that called the simulation may be there too."""
    frames = traceback.walk_stack(inspect.currentframe())
    return _own_line(behavior, takewhile(lambda each: each[0].f_code.co_qualname != "Steer.ask", frames))


def _own_line(behavior: Behavior, innermost_first: Iterable[tuple[FrameType, int]]) -> int | None:
    file = behavior.function.__code__.co_filename
    return next((line for frame, line in innermost_first if frame.f_code.co_filename == file), None)


class _Origins:
    """The line at which each NaN, infinity or poison first arose. Many are harmless, in an arm that is not taken."""

    def __init__(self, behavior: Behavior) -> None:
        self._behavior = behavior
        self._lines: dict[int, tuple[Value, int | None]] = {}  # by identity; holding the value keeps that its own
        self.reasons: dict[int | None, str] = {}  # for poison, by line

    def note(self, result: Any, operands: tuple[Any, ...], reason: str) -> None:
        if type(result) is not Value or not _is_bad(result):
            return
        line = current_line(self._behavior)
        if reason and np.any(operands[-1].raw):
            self.reasons.setdefault(line, reason)
        cause = max((each for each in operands if id(each) in self._lines), key=_severity, default=None)
        is_inherited = cause is not None and _is_poison(cause) == _is_poison(result)
        self._lines[id(result)] = (result, self.line_of(cause) if is_inherited else line)

    def line_of(self, value: Any) -> int | None:
        return self._lines.get(id(value), (value, None))[1]


def _severity(value: Value) -> tuple[bool, ...]:
    return _is_poison(value), bool(np.isnan(value.raw).any()), _is_bad(value)


def _is_poison(value: Value) -> bool:
    return value.poison is not None and bool(np.any(value.poison.raw))


def _is_bad(value: Value) -> bool:
    return _is_poison(value) or not np.isfinite(value.raw).all()
