"""The undo and redo stacks.

Every entry holds a snapshot of the state before it. Most also hold the inverse change of settings, which undoes them
without going back in time. The owner of the state decides how to revert an entry.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, TypeVar

MAX_ENTRIES = 200
MAX_BYTES = 300e6  # held by the snapshots; it includes those that they share with the run's own timeline


class Snapshot(Protocol):
    @property
    def memory(self) -> Mapping[int, int]:
        """The bytes of each large object that it holds, by `id`, since snapshots share them."""


S = TypeVar("S", bound=Snapshot)


@dataclass(frozen=True)
class UndoEntry(Generic[S]):
    label: str  # completes "Undo …"
    before: S
    inverse: dict[str, Any] | None  # settings by dotted key; None if only the snapshot can undo it

    def merged_with(self, later: "UndoEntry[S]") -> "UndoEntry[S]":
        if self.inverse is None or later.inverse is None:
            return replace(self, inverse=None)
        return replace(self, inverse=later.inverse | self.inverse)


Revert = Callable[[UndoEntry[S]], UndoEntry[S]]  # undoes an entry, and returns the entry that would redo it


class History(Generic[S]):
    def __init__(self) -> None:
        self.undo_stack: list[UndoEntry[S]] = []
        self.redo_stack: list[UndoEntry[S]] = []
        self.is_merging = False  # new entries merge into the latest, so that a whole drag is one

    def push(self, entry: UndoEntry[S]) -> None:
        """Add an entry, and merge the following ones into it until `stop_merging`."""
        self.redo_stack.clear()
        if self.undo_stack and self.is_merging:
            self.undo_stack[-1] = self.undo_stack[-1].merged_with(entry)
        else:
            self.undo_stack.append(entry)
            self._trim()
        self.is_merging = True

    def stop_merging(self) -> None:
        self.is_merging = False

    def undo(self, revert: Revert[S]) -> UndoEntry[S] | None:
        """Revert the latest entry. Returns the new redo entry, or None if there was nothing to undo."""
        return self._transfer(self.undo_stack, self.redo_stack, revert)

    def redo(self, revert: Revert[S]) -> UndoEntry[S] | None:
        return self._transfer(self.redo_stack, self.undo_stack, revert)

    def _transfer(
        self, source: list[UndoEntry[S]], target: list[UndoEntry[S]], revert: Revert[S]
    ) -> UndoEntry[S] | None:
        self.stop_merging()
        if not source:
            return None
        target.append(revert(source.pop()))
        return target[-1]

    def _trim(self) -> None:
        """Merge the oldest entries instead of dropping them, so that undo always leads back to the start."""
        stack = self.undo_stack
        while len(stack) > MAX_ENTRIES or (len(stack) > 2 and self._bytes_held() > MAX_BYTES):
            stack[:2] = [UndoEntry("the earliest changes", stack[0].before, None)]

    def _bytes_held(self) -> int:
        sizes = {key: size for entry in self.undo_stack for key, size in entry.before.memory.items()}
        return sum(sizes.values())
