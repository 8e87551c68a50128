"""What can go wrong without being a bug."""

from typing import Any

OUT_OF_MEMORY = "there is not enough memory for that; use fewer birds, or a smaller file or picture"


class Flock3DError(Exception):
    """A mistake in a scene, a file or an argument. The message names the cause."""


class StepError(Flock3DError):
    """The next step cannot be taken as it was asked for. The run is left at its last whole step."""


class RuleError(StepError):
    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


class EventError(StepError):
    def __init__(self, message: str, event: Any = None, held: dict[str, Any] | None = None) -> None:
        """Either an `event` cannot begin, or one cannot ease some settings past the values in `held`."""
        super().__init__(message)
        self.event, self.held = event, held or {}


class GpuUnavailable(StepError):
    """It is given the reason alone."""

    def __str__(self) -> str:
        return f'the gpu engine cannot run: {self.args[0]}. The default engine is "numba"'
