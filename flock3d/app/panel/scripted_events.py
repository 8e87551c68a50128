"""Cues: making them, and editing those still to come."""

from imgui_bundle import imgui

from flock3d.app.editing.session import Session
from flock3d.app.ui.widgets import button, label, tooltip, wrapped
from flock3d.core.declarations import declarations
from flock3d.scene.labels import event_in_words
from flock3d.scene.settings import Event

MOST_LISTED = 30
USUAL_EASE = 2.0  # s
CLAMPED = imgui.SliderFlags_.always_clamp
EASES = declarations(Event)["ease"].choices


class CueList:
    def __init__(self) -> None:
        self._held: dict[str, float] = {}  # a cue changes only when let go, since that may reorder the list

    def draw(self, session: Session) -> None:
        toggled, is_on = imgui.checkbox("changes become cues", session.cues_over is not None)
        tooltip("What you set in the panel then happens at this time in every run. Pause, scrub to a time, and set it.")
        if toggled:
            session.cues_over = USUAL_EASE if is_on else None
        if session.cues_over is not None:
            label("easing over", declarations(Event)["over"].help)
            session.cues_over = round(
                imgui.slider_float("##cues over", session.cues_over, 0, 10, "%.1f s", CLAMPED)[1], 2
            )
        cues = session.runner.timeline.cues
        if not cues:
            imgui.text_disabled("No cues are still to come.")
        for index, cue in enumerate(cues[:MOST_LISTED]):
            imgui.separator()
            wrapped(event_in_words(cue))
            for name, word, help in (("time", "at", "When it begins."), ("over", "over", "How long it takes.")):
                if (seconds := self._seconds(f"##cue {index} {name}", getattr(cue, name), word, help)) is not None:
                    session.edit_cue(index, {name: seconds})
                imgui.same_line()
            if button(f"{cue.ease}##cue {index}", declarations(Event)["ease"].help, of=2):
                session.edit_cue(index, {"ease": EASES[EASES.index(cue.ease) - 1]})
            if button(f"Delete##cue {index}", "Delete this cue.", first=False):
                session.edit_cue(index, None)

    def _seconds(self, name: str, seconds: float, word: str, help: str) -> float | None:
        """The new number, once it is let go."""
        imgui.set_next_item_width(5.2 * imgui.get_font_size())
        changed, seconds = imgui.drag_float(
            name, self._held.get(name, seconds), 0.02, 0, 1e6, f"{word} %.2f s", CLAMPED
        )
        if changed:
            self._held[name] = round(seconds, 3)
        is_let_go = imgui.is_item_deactivated()
        tooltip(f"{help} Drag, or click to type.")
        return self._held.pop(name, None) if is_let_go else None
