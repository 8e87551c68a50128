"""Scrubbing through the run, and the scene's cues still to come."""

from imgui_bundle import ImVec2, ImVec4, imgui

from flock3d.app.gui import WARM
from flock3d.app.panel.sliders import bar
from flock3d.app.panel.widgets import button, tooltip, wrapped
from flock3d.app.runner import Runner
from flock3d.app.session import Session
from flock3d.scene.keys import flatten
from flock3d.scene.wording import in_words

MOST_CUES_LISTED = 30
PLAYED = ImVec4(0.25, 0.31, 0.41, 1)


def scrubber(runner: Runner, now: float) -> None:
    """It runs to the end of what has been flown. Marks above it are the cues."""
    timeline = runner.timeline
    end = max(timeline.end, now, timeline.dt)
    imgui.set_next_item_width(-1)
    with bar(now / end, PLAYED):
        flags = imgui.SliderFlags_.always_clamp
        changed, time = imgui.slider_float(
            "##timeline", now, 0, end, f"%.2f of {end:.2f} {runner.latest.units.time}", flags
        )
    if imgui.is_item_activated() or changed:
        runner.paused = True
    if changed:
        runner.seek(time)
    tooltip("Drag to rewind; Shift+N goes back one step. A change made in the past starts a new future.")
    low, high, color = imgui.get_item_rect_min(), imgui.get_item_rect_max(), imgui.get_color_u32(WARM)
    for cue in timeline.cues[:MOST_CUES_LISTED]:
        if cue.time <= end:
            x = low.x + (high.x - low.x) * cue.time / end
            imgui.get_window_draw_list().add_circle_filled(ImVec2(x, low.y), 0.2 * imgui.get_font_size(), color)


class CueList:
    def __init__(self) -> None:
        self._moving: tuple[int, float] | None = None  # a cue moves only when let go, since that may reorder the list

    def draw(self, session: Session) -> None:
        cues = session.runner.timeline.cues
        if not cues:
            imgui.text_disabled("No cues are still to come.")
        for index, cue in enumerate(cues[:MOST_CUES_LISTED]):
            wrapped(", ".join(in_words(key, value) for key, value in flatten(cue.set).items())[:160])
            imgui.set_next_item_width(imgui.get_content_region_avail().x * 0.65)
            shown = self._moving[1] if self._moving and self._moving[0] == index else cue.time
            changed, time = imgui.drag_float(
                f"##cue {index}", shown, 0.02, 0, 1e9, "at %.2f s", imgui.SliderFlags_.always_clamp
            )
            self._moving = (index, round(time, 3)) if changed else self._moving
            if imgui.is_item_deactivated() and self._moving:
                session.move_cue(*self._moving)
                self._moving = None
            tooltip("Drag to move this cue, or click to type its time.")
            if button(f"Delete##cue {index}", "Delete this cue.", first=False):
                session.move_cue(index, None)
