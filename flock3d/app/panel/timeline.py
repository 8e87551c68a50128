"""Scrubbing through the run."""

from imgui_bundle import ImVec2, ImVec4, imgui

from flock3d.app.editing.files.film_export import Shot
from flock3d.app.running.runner import Runner
from flock3d.app.ui.context import ACCENT, WARM
from flock3d.app.ui.sliders import bar
from flock3d.app.ui.widgets import tooltip
from flock3d.scene.labels import event_in_words

MOST_MARKS = 200
MARK = 0.2  # font sizes, the radius of a cue's
PLAYED = ImVec4(0.25, 0.31, 0.41, 1)


def scrubber(runner: Runner, now: float, shot: Shot | None) -> None:
    """It runs to the end of what has been flown. Above it are the cues, and below it what was last set to be filmed."""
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
    low, high, radius = imgui.get_item_rect_min(), imgui.get_item_rect_max(), MARK * imgui.get_font_size()
    pen, said = (
        imgui.get_window_draw_list(),
        "Drag to rewind; Shift+N goes back one step. A change made in the past starts a new future.",
    )

    def mark(start: float, stop: float, y: float, color: ImVec4) -> bool:
        """Returns whether the pointer is level with it."""
        left, right = (low.x + (high.x - low.x) * min(time / end, 1) for time in (start, stop))
        pen.add_circle_filled(ImVec2(left, y), radius, imgui.get_color_u32(color))
        pen.add_rect_filled(ImVec2(left, y - radius / 2), ImVec2(right, y + radius / 2), imgui.get_color_u32(color))
        return left - 2 * radius < imgui.get_io().mouse_pos.x < right + 2 * radius

    for cue in timeline.all_cues[:MOST_MARKS]:
        if cue.time <= end and mark(cue.time, cue.time + cue.over, low.y, WARM) and imgui.is_item_hovered():
            said += f"\nAt {cue.time:g} s: {event_in_words(cue)}" + f", over {cue.over:g} s" * bool(cue.over)
    if shot and shot.start <= end and mark(shot.start, shot.end, high.y, ACCENT):
        said += f"\nThe {'loop' if shot.loops else 'film'}: {shot.start:g} to {shot.end:g} s"
    tooltip(said)
