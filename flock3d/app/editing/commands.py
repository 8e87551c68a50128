"""The commands behind the window's buttons and keys."""

import secrets
from contextlib import nullcontext
from functools import partial

from flock3d.app.editing.new_items import new_item, new_mark
from flock3d.app.editing.session import Session
from flock3d.app.editing.undo_policy import only_looks
from flock3d.app.notifications import Lifetime
from flock3d.scene.keys import Changes, with_changes
from flock3d.scene.settings.place import MAX_PERCHES, Tree
from flock3d.sim.frame import Frame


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
        session.edits_second = not (changes or session.scene.compare.tracks.file)
        session.change({"compare": {"enabled": True, "set": changes}, "measures.plots": True})
        session.runner.reset()


def toggle_stop_mode(session: Session) -> None:
    """Land the birds or let them go. With too few perches, offer a tree."""
    if session.is_replay:
        return
    scene = session.scene
    frame = session.runner.frame
    if scene.perching.stop_mode:
        session.change({"perching.stop_mode": False})
        return

    unseated = unseated_count(frame)
    can_have_tree = not (scene.world.flat or scene.text.file or scene.look.stage == "sea")
    actions = {"Add a tree": partial(_add_tree_and_land, session, unseated)} if can_have_tree else {}
    if not len(frame.world.perches):
        session.notifications.show("There is nowhere to land in this scene.", actions=actions)
        return
    session.change({"perching.stop_mode": True})
    if unseated:
        text = f"There is no perch for {unseated:,} of them, so those will fly on."
        session.notifications.show(text, actions=actions)


def unseated_count(frame: Frame) -> int:
    """How many more birds there are than perches."""
    return max(sum(len(birds) for birds, _ in frame.flocks) - len(frame.world.perches), 0)


def _add_tree_and_land(session: Session, seats: int) -> None:
    scene = session.scene
    tree = {**new_item(scene, "trees"), "perches": min(max(seats, Tree().perches), MAX_PERCHES)}
    session.change({"trees": [*scene.trees, tree], "perching.stop_mode": True})


def add_item(session: Session, table: str) -> None:
    """Append a new item to a list of tables, such as `trees`."""
    scene = session.edited_scene
    item = new_mark(scene, session.runner.latest.time) if table == "marks" else new_item(scene, table)
    session.edit({table: [*scene.get(table), item]})


def remove_item(session: Session, table: str, index: int) -> None:
    items = session.edited_scene.get(table)
    session.edit({table: items[:index] + items[index + 1 :]})


def edit_scripted_event(session: Session, index: int, changes: Changes | None) -> None:
    """Change one of the scene's pending events, or with None delete it."""
    with session.undoable("a timed change"):
        session.runner.edit_timeline(lambda timeline: timeline.edit_cue(index, changes))


def advance_lesson(session: Session, steps: int) -> None:
    """Go forward in the lesson, or back if `steps` is negative."""
    lesson = session.opened_scene.lesson
    index = session.lesson_step + steps
    if not 0 <= index < len(lesson):
        return
    with session.notifications.catching_errors():
        session.notifications.expire(Lifetime.PERSISTENT)  # such as that the last trial was no fair test
        # A step that only has a text, or only looks, makes no undo entry, so its text can ask to undo something.
        has_effect = lesson[index].restart or not only_looks(session.lesson_changes(index))
        with session.undoable("the lesson's step") if has_effect else nullcontext():
            session.enter_lesson_step(index)


def end_lesson(session: Session) -> None:
    """Leave the lesson, keeping the run and its settings."""
    with session.undoable("leaving the lesson"):
        session.opened_scene = session.opened_scene.model_copy(update={"lesson": ()})
        session.lesson_step = 0
