"""The commands behind the window's buttons and keys."""

import secrets
from contextlib import nullcontext

from flock3d.app.editing.new_items import new_item
from flock3d.app.editing.session import Session
from flock3d.scene.keys import Changes, with_changes


def single_step(session: Session, backward: bool = False) -> None:
    session.runner.paused = True
    if backward:
        session.runner.step_back()
    else:
        session.runner.step()


def restart(session: Session) -> None:
    with session.undoable("the restart"):
        session.runner.reset()


def restart_with_seed(session: Session, seed: int | str | None = None) -> None:
    """Restart with a seed, which may be text as typed. The default is a random one."""
    with session.notifications.catching_errors():
        changes = {"seed": secrets.randbelow(1_000_000) if seed is None else seed}
        with_changes(session.scene, changes)  # an invalid seed must not restart the run
        with session.undoable("the new seed"):
            session.edit(changes)
            session.runner.reset()


def restore_scene(session: Session) -> None:
    """Restart from the scene as it was opened, with the settings of the lesson's current step."""
    opened = session.opened_scene
    with session.notifications.catching_errors(), session.undoable("restoring the scene"):
        session.notifications.dismiss()
        session.restart_from(opened, opened)
        session.runner.paused |= opened.playback.paused
        if opened.lesson:
            session.enter_lesson_step(session.lesson_step)
            session.runner.reset()


def toggle_plots(session: Session) -> None:
    session.change({"measures.plots": not session.scene.measures.plots})


def toggle_comparison(session: Session) -> None:
    if session.scene.compare.enabled:
        session.change({"compare.enabled": False})
    elif not session.is_replay:
        compare_with(session, session.scene.compare.set)


def compare_with(session: Session, changes: Changes) -> None:
    """Restart beside a second flock that has these changes. With no changes, the panel then edits that flock."""
    with session.undoable("side by side"):
        session.edits_second = not changes
        session.change({"compare": {"enabled": True, "set": changes}, "measures.plots": True})
        session.runner.reset()


def toggle_stop_mode(session: Session) -> None:
    """Land the birds or let them go. With no perches, offer to add a tree instead."""
    if session.is_replay:
        return

    def add_tree_and_land() -> None:
        add_item(session, "trees")
        session.change({"perching.stop_mode": True})

    scene = session.scene
    if scene.perching.stop_mode or len(session.runner.frame.world.perches):
        session.change({"perching.stop_mode": not scene.perching.stop_mode})
    elif scene.world.flat:
        session.notifications.show("There is nowhere to perch in a flat world.")
    else:
        session.notifications.show(
            "There is nowhere to perch in this scene.", actions={"Add a tree": add_tree_and_land}
        )


def add_item(session: Session, table: str) -> None:
    """Append a new item to a list of tables, such as `trees`."""
    scene = session.edited_scene
    session.edit({table: [*scene.get(table), new_item(scene, table)]})


def remove_item(session: Session, table: str, index: int) -> None:
    items = session.edited_scene.get(table)
    session.edit({table: items[:index] + items[index + 1 :]})


def edit_scripted_event(session: Session, index: int, changes: Changes | None) -> None:
    """Change one of the scene's pending events, or with None delete it."""
    with session.undoable("a cue"):
        session.runner.edit_timeline(lambda timeline: timeline.edit_cue(index, changes))


def advance_lesson(session: Session, steps: int) -> None:
    """Go forward in the lesson, or back if `steps` is negative."""
    lesson = session.opened_scene.lesson
    index = session.lesson_step + steps
    if not 0 <= index < len(lesson):
        return
    with session.notifications.catching_errors():
        # A step with only a text makes no undo entry, so that the text can ask the user to undo something.
        has_effect = lesson[index].restart or session.lesson_changes(index)
        with session.undoable("the lesson's step") if has_effect else nullcontext():
            session.enter_lesson_step(index)


def end_lesson(session: Session) -> None:
    """Leave the lesson, keeping the run and its settings."""
    with session.undoable("leaving the lesson"):
        session.opened_scene = session.opened_scene.model_copy(update={"lesson": ()})
        session.lesson_step = 0
