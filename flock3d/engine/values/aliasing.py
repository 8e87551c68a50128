"""`a += b` changes an array for every name that it has. A constant array cannot take a traced value, so there the
name is bound anew, which means the same only if it is the array's one name."""

import dis
import inspect
import traceback
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from types import FrameType

from flock3d.engine.ir import FormulaError

DISPATCHERS = ("flock3d.engine.", "numpy.lib.")  # the modules between a formula and an operation on its values
LIBRARIES = ("flock3d", "numpy")


def is_augmented_assignment() -> bool:
    """Whether the formula is at a `+=` or the like. numpy makes `out=` of it, which a formula may also have typed."""
    frame = next(_formula_frames(), None)
    if frame is None:
        return True
    instructions = dis.get_instructions(frame.f_code)
    return any(each.offset == frame.f_lasti and each.opname == "BINARY_OP" for each in instructions)


def check_unaliased(array: object) -> None:
    in_functions = (frame for frame in _formula_frames() if frame.f_locals is not frame.f_globals)
    names = [name for frame in in_functions for name, value in frame.f_locals.items() if value is array]
    if len(names) > 1:
        raise FormulaError(f"it changes '{names[0]}' in place, which has another name too; write a = a + b")


def is_library(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] in LIBRARIES


def _formula_frames() -> Iterator[FrameType]:
    """Those of a user's formula and its helpers, the innermost first. A built-in formula has none."""
    frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
    outside = dropwhile(lambda frame: str(frame.f_globals.get("__name__")).startswith(DISPATCHERS), frames)
    return takewhile(lambda frame: not is_library(frame), outside)
