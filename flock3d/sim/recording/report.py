"""What a file's columns and units were taken to be, and what was left out."""

from dataclasses import dataclass, field


@dataclass
class Report:
    taken: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def take(self, what: str, words: str) -> None:
        self.taken[what] = words

    def leave_out(self, count: float, what: str) -> None:
        self.notes += left_out(count, what)

    @property
    def lines(self) -> list[str]:
        """All but the warnings."""
        return [f"{what:10} {words}" for what, words in self.taken.items()] + list(dict.fromkeys(self.notes))


def left_out(count: float, what: str) -> list[str]:
    """A note, or none."""
    return [f"Left out ({count:,}): {what}."] if count else []
