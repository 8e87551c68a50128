from dataclasses import dataclass, field

from flock3d.app.editing.history import History, UndoEntry


@dataclass
class Snapshot:
    name: str
    memory: dict = field(default_factory=dict)


def test_merged_entries_keep_the_first_snapshot_and_the_earliest_value_of_each_key():
    history = History()
    history.push(UndoEntry("a drag", Snapshot("first"), {"a": 1}))
    history.push(UndoEntry("more of it", Snapshot("second"), {"a": 2, "b": 3}))
    assert history.undo_stack == [UndoEntry("a drag", Snapshot("first"), {"a": 1, "b": 3})]
    history.push(UndoEntry("a restart", Snapshot("third"), None))
    assert history.undo_stack == [UndoEntry("a drag", Snapshot("first"), None)]


def test_undo_moves_what_the_owner_returns_to_the_redo_stack():
    history = History()
    done = UndoEntry("a change", Snapshot("before"), {"a": 1})
    undone = UndoEntry("a change", Snapshot("after"), {"a": 2})
    history.push(done)
    assert history.undo(lambda entry: undone if entry is done else None) is undone
    assert (history.undo_stack, history.redo_stack) == ([], [undone])
    assert history.undo(lambda entry: entry) is None
