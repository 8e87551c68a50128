"""What each step of a lesson sets, and whether it can."""

from typing import Any

from flock3d.core.declarations import declared_at, on_the_way
from flock3d.core.errors import Flock3DError
from flock3d.scene.events.schedule import check_live
from flock3d.scene.keys import differences, flatten, with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.lesson import BUTTONS, LessonStep


def settings_at(scene: Scene, index: int) -> dict[str, Any]:
    """Every key that the lesson changes, as a step has it. So it is the same whichever step came before."""
    changes = _as_in(scene, index + 1)
    return changes | flatten(scene.lesson[index].set)


def before_lesson(scene: Scene, opened: Scene) -> Scene:
    """A scene to save with the lesson of the one that was opened, and so without what its steps have set."""
    return with_changes(scene, _as_in(opened, 0)).model_copy(update={"lesson": opened.lesson})


def _as_in(scene: Scene, steps: int) -> dict[str, Any]:
    scenes = [scene]
    for step in scene.lesson:
        scenes.append(with_changes(scenes[-1], step.set))
    return {key: value for other in scenes for key, value in differences(other, scenes[steps]).items()}


def check_lesson(scene: Scene) -> None:
    for number, step in enumerate(scene.lesson, 1):
        try:
            check_live(flatten(step.set))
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
    *tables, _ = on_the_way(Scene, step.control)
    declared = declared_at(Scene, step.control)
    is_hidden = not declared.hints.in_panel or any(each and each.hints.change == "never" for each in tables)
    if is_hidden or declared.kind in ("table", "tables", "named", "points", "changes"):
        raise Flock3DError(f"{step.control} has no control of its own; {advice}")
