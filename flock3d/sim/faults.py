"""Putting what is wrong with a user's rule into words: which rule, which line, and what to write instead."""

import dis
import inspect
import linecache
import traceback
from collections.abc import Callable, Iterable
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import NamedTuple

import numpy as np

from flock3d.behaviors.registry import Behavior
from flock3d.engine.values import FormulaError

MOST_LINES = 3
OPENING = "The rule"  # of every message


class Fault(NamedTuple):
    message: str
    is_fatal: bool  # the rule is left out from now on


def raised(behavior: Behavior, error: BaseException) -> Fault:
    lines = _own_lines(behavior, traceback.walk_tb(error.__traceback__))[-1:]
    if isinstance(error, FormulaError):
        reason = str(error)
    else:
        reason = f"it raises {type(error).__name__}: {error}. Mend that line, in plain numpy as if for one bird"
    return Fault(f"{_place(behavior, lines)}: {reason}. The flock flies on without it.", is_fatal=True)


def gave_no_number(behavior: Behavior, rehearse: Callable[[], object]) -> Fault:
    """`rehearse` runs it in numpy for a bird that got none, which shows where a NaN or an infinity is first made."""
    lines: list[int] = []

    def note(*_: object) -> None:
        lines.extend(_own_lines(behavior, traceback.walk_stack(inspect.currentframe().f_back))[:1])  # type: ignore[union-attr]

    with np.errstate(divide="call", invalid="call", over="call", call=note):
        rehearse()
    return Fault(
        f"{_place(behavior, list(dict.fromkeys(lines))[:MOST_LINES])}: it gives NaN or infinity for some birds, as a "
        "division by 0 or the root of a negative number does. Write x / np.maximum(y, 1e-6) and "
        "np.sqrt(np.maximum(x, 0)). Those birds fly on without it.",
        is_fatal=False,
    )


def _own_lines(behavior: Behavior, frames: Iterable[tuple[FrameType, int]]) -> list[int]:
    """Those in the rule's file. The code that called the simulation may be there too, and is left out."""
    file = behavior.function.__code__.co_filename
    inside = takewhile(lambda each: each[0].f_code.co_filename != __file__, frames)
    return [line for frame, line in inside if frame.f_code.co_filename == file]


def _place(behavior: Behavior, lines: list[int]) -> str:
    """With no line to blame, it is what the rule returns that is wrong."""
    code = behavior.function.__code__
    returns = [each.positions for each in dis.get_instructions(code) if each.opname.startswith("RETURN")]
    lines = lines or [max(each.lineno or 0 for each in returns if each)]
    quoted = " or ".join(f"line {line} (`{linecache.getline(code.co_filename, line).strip()}`)" for line in lines)
    return f"{OPENING} {behavior.name}, in {Path(code.co_filename).name} at {quoted.replace(' (``)', '')}"
