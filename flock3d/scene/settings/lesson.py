"""The guided steps that a scene can hold. Only the window plays them."""

from typing import Any

from flock3d.core.declarations import Section, setting

BUTTONS = ("pause", "step", "restart", "land", "timeline", "presets", "plots", "compare", "undo", "tabs")


class LessonStep(Section):
    text: str = setting("", "What to do or to notice, in a sentence or two.", most=600)
    set: dict[str, Any] = setting({}, "The keys to change, and their values from this step on.")
    control: str = setting("", f"The control to try: a setting's key, or one of {', '.join(BUTTONS)}.")
    restart: bool = setting(False, "The flock starts again from its seed at this step.")
