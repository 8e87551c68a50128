"""The errors that are reported to the user as a message. Any other exception is a bug."""

import difflib
from collections.abc import Iterable
from typing import Any

OUT_OF_MEMORY = "there is not enough memory for that; use fewer birds, or a smaller file or picture"


def as_sentence(message: object) -> str:
    """With a full stop, unless it ends in one or in a question."""
    text = str(message)
    return text if text.endswith((".", "?")) else f"{text}."


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.75) -> str:
    """A question that suggests the closest known word, or "" if none is close."""
    closest = difflib.get_close_matches(word, list(known), n=1, cutoff=cutoff)
    return f"did you mean '{closest[0]}'?" if closest else ""


class Flock3DError(Exception):
    """A mistake in a scene, a file or an argument. The message names the cause."""


class StepError(Flock3DError):
    """The next step cannot be taken as specified. The run stays at its last complete step."""


class RuleError(StepError):
    """A rule failed. `rule` is its name, if known."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


class EventError(StepError):
    """An event cannot begin, or cannot go on easing.

    In the first case `event` is that `Event`, a type that this package may not import. In the second, `held` has the
    last valid value of each setting that cannot ease further.
    """

    def __init__(self, message: str, event: Any = None, held: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.event = event
        self.held = held or {}


class MarkError(StepError):
    """The flock cannot make a mark, or has missed it. `mark` is that `Mark`, which this package may not import."""

    def __init__(self, message: str, mark: Any = None) -> None:
        super().__init__(message)
        self.mark = mark


class GpuUnavailable(StepError):
    """The gpu engine cannot run here. The argument is the reason, to which the message adds advice."""

    def __str__(self) -> str:
        return f'the gpu engine cannot run: {self.args[0]}. The default engine is "numba"'
