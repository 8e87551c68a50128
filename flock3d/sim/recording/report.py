"""How a file of tracks was interpreted, and what was left out."""

from dataclasses import dataclass, field
from typing import NamedTuple


class TrackWarning(NamedTuple):
    reason: str
    options: str = ""  # a sentence about the options of a command that would settle it

    def __str__(self) -> str:
        return f"{self.reason} {self.options}".rstrip()


@dataclass
class Report:
    interpretations: dict[str, str] = field(default_factory=dict)  # by topic, such as "time" or "position"
    notes: list[str] = field(default_factory=list)
    warnings: list[TrackWarning] = field(default_factory=list)

    def note_dropped(self, count: float, what: str) -> None:
        self.notes += dropped_notes(count, what)

    @property
    def lines(self) -> list[str]:
        """The interpretations and the distinct notes, without the warnings."""
        interpretations = [f"{topic:10} {text}" for topic, text in self.interpretations.items()]
        return interpretations + list(dict.fromkeys(self.notes))


def dropped_notes(count: float, what: str) -> list[str]:
    """A list with one note that so many were left out, or an empty one if none were."""
    return [f"Left out ({count:,}): {what}."] if count else []
