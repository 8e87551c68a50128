"""Detecting an augmented assignment whose meaning tracing would change.

In numpy, `a += b` updates the array under all of its names. A constant array cannot hold a traced value, so `a` is
rebound instead. The two are equivalent only if the array has no other name.
"""

import dis
import inspect
import traceback
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from types import FrameType

from flock3d.engine.errors import FormulaError

DISPATCH_MODULES = ("flock3d.engine.", "numpy.lib.")  # on the stack between a formula and an operation
LIBRARIES = ("flock3d", "numpy")


def is_augmented_assignment() -> bool:
    """Whether the formula is at a `+=` or the like. numpy turns that into `out=`, which a formula could also write."""
    frame = next(_formula_frames(), None)
    if frame is None:
        return True
    instructions = dis.get_instructions(frame.f_code)
    return any(each.offset == frame.f_lasti and each.opname == "BINARY_OP" for each in instructions)


def check_unaliased(array: object) -> None:
    function_frames = (frame for frame in _formula_frames() if frame.f_locals is not frame.f_globals)
    names = [name for frame in function_frames for name, value in frame.f_locals.items() if value is array]
    if len(names) > 1:
        raise FormulaError(f"'{names[0]}' cannot be changed in place, since it has another name too; write a = a + b")


def is_library(frame: FrameType) -> bool:
    """Whether a frame runs flock3d's or numpy's code, rather than a user's."""
    return _module_of(frame).partition(".")[0] in LIBRARIES


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _formula_frames() -> Iterator[FrameType]:
    """The frames of a user's formula and its helpers, innermost first. A built-in formula has none."""
    frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
    outside = dropwhile(lambda frame: _module_of(frame).startswith(DISPATCH_MODULES), frames)
    return takewhile(lambda frame: not is_library(frame), outside)
