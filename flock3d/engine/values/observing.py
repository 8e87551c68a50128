"""A hook that sees every result as it is computed. It is set only to find the line at which a formula went wrong."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from flock3d.engine.values.scalar import Scalar, Value

# Called with a result, its operands and, if the operation may poison the result, the reason.
observer: ContextVar[Callable[[Value, tuple[Any, ...], str], None] | None] = ContextVar("observer", default=None)


def notify(result: Scalar, operands: tuple[Any, ...], reason: str = "") -> Scalar:
    """Show a result to the observer, if there is one, and return it."""
    callback = observer.get()
    if callback:
        callback(result, operands, reason)
    return result
