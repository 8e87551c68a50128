"""Making and editing scripted events: the scene's own, which recur in every run. The panel calls them timed changes."""

from typing import NamedTuple

from imgui_bundle import imgui

from flock3d.app.editing.commands import edit_scripted_event
from flock3d.app.editing.session import Session
from flock3d.app.ui.theme import MUTED
from flock3d.app.ui.widgets import button, label, tooltip, wrapped_text
from flock3d.core.declarations import declarations
from flock3d.scene.labels import describe_event
from flock3d.scene.settings import Event

MAX_LISTED = 30
DEFAULT_EASE_SECONDS = 2.0
CLAMPED = imgui.SliderFlags_.always_clamp
EASES = declarations(Event)["ease"].choices


class TimeField(NamedTuple):
    key: str  # of an event
    format: str
    help: str
    speed: float = 0.02  # for each pixel of a drag
    least: float = 0
    digits: int = 3


TIME = TimeField("time", "at %.2f s", "When it begins.")
FRAME = TimeField("frame", "frame %.0f", "The shot's frame at which it begins.", speed=0.5, least=-1e6, digits=0)
DURATION = TimeField("over", "over %.2f s", "How long it takes.")


class ScriptedEventList:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._uncommitted: dict[str, float] = {}  # by widget id; committing during a drag could reorder the list

    def draw(self) -> None:
        wrapped_text("These happen by themselves, at the same time in every run.", MUTED)
        self._draw_scripting_switch()
        pending = self._session.runner.timeline.cues
        if not pending:
            imgui.text_disabled("None are still to come.")
        for index, event in enumerate(pending[:MAX_LISTED]):
            imgui.separator()
            self._draw_event(index, event)

    def _draw_scripting_switch(self) -> None:
        session = self._session
        toggled, is_on = imgui.checkbox("record my changes", session.scripting_ease is not None)
        tooltip("What you set in the panel then happens at this time in every run. Pause, pick a time, and set it.")
        if toggled:
            session.scripting_ease = DEFAULT_EASE_SECONDS if is_on else None
        if session.scripting_ease is not None:
            label("each takes", declarations(Event)["over"].help)
            _, seconds = imgui.slider_float("##cues over", session.scripting_ease, 0, 10, "%.1f s", CLAMPED)
            session.scripting_ease = round(seconds, 2)

    def _draw_event(self, index: int, event: Event) -> None:
        session = self._session
        wrapped_text(describe_event(event))
        for field in (TIME if event.frame is None else FRAME, DURATION):
            value = self._time_field(f"##cue {index} {field.key}", getattr(event, field.key) or 0, field)
            if value is not None:
                edit_scripted_event(session, index, {field.key: value})
            imgui.same_line()
        if button(f"{event.ease}##cue {index}", declarations(Event)["ease"].help, remaining=2):
            edit_scripted_event(session, index, {"ease": EASES[EASES.index(event.ease) - 1]})
        if button(f"Delete##cue {index}", "Delete this timed change.", same_line=True):
            edit_scripted_event(session, index, None)

    def _time_field(self, widget_id: str, current: float, field: TimeField) -> float | None:
        """Returns the new value once the field is released."""
        imgui.set_next_item_width(5.2 * imgui.get_font_size())
        shown = self._uncommitted.get(widget_id, current)
        changed, value = imgui.drag_float(widget_id, shown, field.speed, field.least, 1e6, field.format, CLAMPED)
        if changed:
            self._uncommitted[widget_id] = round(value, field.digits)
        is_released = imgui.is_item_deactivated()
        tooltip(f"{field.help} Drag, or click to type.")
        return self._uncommitted.pop(widget_id, None) if is_released else None
