"""What a file's columns and units were taken to be, what was left out, and what is in doubt."""

from dataclasses import dataclass, field


@dataclass
class Report:
    taken: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # each is also a warning

    def take(self, what: str, words: str) -> None:
        self.taken[what] = words

    def leave_out(self, count: float, what: str) -> None:
        if count:
            self.notes.append(f"Left out ({count:,}): {what}.")

    @property
    def lines(self) -> list[str]:
        """All but the doubts."""
        return [f"{what:10} {words}" for what, words in self.taken.items()] + list(dict.fromkeys(self.notes))
