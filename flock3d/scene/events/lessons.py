"""The settings at each step of a lesson, and the validation of those steps."""

from typing import Any

from flock3d.core.errors import Flock3DError
from flock3d.core.lookup import get_setting, walk_key
from flock3d.scene.events.checks import check_changeable
from flock3d.scene.keys import differences, flatten, with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.lesson import BUTTONS, LessonStep


def settings_at(scene: Scene, index: int) -> dict[str, Any]:
    """A step's value for every key that any step changes, so that the steps can be visited in any order."""
    return _values_after(scene, index + 1) | flatten(scene.lesson[index].set)


def before_lesson(scene: Scene, opened: Scene) -> Scene:
    """Prepare a scene for saving: give it the lesson of the scene that was `opened`, and undo what its steps set."""
    return with_changes(scene, _values_after(opened, 0)).model_copy(update={"lesson": opened.lesson})


def _values_after(scene: Scene, step_count: int) -> dict[str, Any]:
    """The value of every key that any step changes, once the first `step_count` steps have been applied."""
    scenes = [scene]
    for step in scene.lesson:
        scenes.append(with_changes(scenes[-1], step.set))
    target = scenes[step_count]
    return {key: value for other in scenes for key, value in differences(other, target).items()}


def check_lesson(scene: Scene) -> None:
    for number, step in enumerate(scene.lesson, 1):
        try:
            check_changeable(flatten(step.set))
            scene = with_changes(scene, step.set)
            _check_control(scene, step)
        except Flock3DError as error:
            raise Flock3DError(f"step {number} of the lesson: {error}") from None


def _check_control(scene: Scene, step: LessonStep) -> None:
    if step.control in ("", *BUTTONS):
        return
    advice = f"a control is a setting of the panel, or one of {', '.join(BUTTONS)}"
    try:
        scene.get(step.control)
    except Flock3DError as error:
        raise Flock3DError(f"{error} ({advice})") from None
    *tables, _ = walk_key(Scene, step.control)
    declared = get_setting(Scene, step.control)
    is_hidden = not declared.meta.in_panel or any(table and table.meta.change == "never" for table in tables)
    is_compound = declared.kind in ("table", "tables", "named", "points", "changes")
    if is_hidden or is_compound:
        raise Flock3DError(f"{step.control} has no control of its own; {advice}")
