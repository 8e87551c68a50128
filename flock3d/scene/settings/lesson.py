"""A step of a guided lesson. Only the window shows lessons."""

from typing import Any

from flock3d.core.declarations import Section, setting

BUTTONS = ("pause", "step", "restart", "land", "timeline", "presets", "plots", "compare", "undo", "tabs")


class LessonStep(Section):
    text: str = setting("", "What the pupil should do or notice, in a sentence or two.", max_length=600)
    set: dict[str, Any] = setting({}, "The keys to change, and their values from this step on.")
    control: str = setting("", f"The control to highlight: a setting's key, or one of {', '.join(BUTTONS)}.")
    restart: bool = setting(False, "Restarts the flock from its seed at this step.")
