"""The slider that scrubs through the run."""

import math

from imgui_bundle import ImVec2, ImVec4, imgui

from flock3d.app.editing.files.film_export import FilmOptions
from flock3d.app.running.runner import Runner
from flock3d.app.ui.sliders import bar_style
from flock3d.app.ui.theme import ACCENT, HIGHLIGHT
from flock3d.app.ui.widgets import tooltip
from flock3d.scene.labels import describe_event

MAX_MARKERS = 200
MARKER_RADIUS = 0.2  # em
PLAYED_COLOR = ImVec4(0.58, 0.63, 0.70, 1)
HELP = "Drag to rewind; Shift+N goes back one step. A change made after rewinding replaces the rest of the run."


def draw_timeline(runner: Runner, now: float, film: FilmOptions | None) -> None:
    """The slider spans the run so far. Scripted events are marked on its top edge, and a film's range on the bottom."""
    timeline = runner.timeline
    end = max(timeline.end, now, timeline.dt)
    imgui.set_next_item_width(-1)
    with bar_style(now / end, PLAYED_COLOR):
        changed, time = imgui.slider_float(
            "##timeline", now, 0, end, _text_format(runner, now), imgui.SliderFlags_.always_clamp
        )
    if imgui.is_item_activated() or changed:
        runner.paused = True
    if changed:
        runner.seek(time)

    top = imgui.get_item_rect_min().y
    bottom = imgui.get_item_rect_max().y
    help_lines = [HELP]
    for event in timeline.all_cues[:MAX_MARKERS]:
        begins = timeline.scene.shot.time_of(event)
        if begins > end:
            continue
        is_pointed_at = _draw_marker(begins / end, (begins + event.over) / end, top, HIGHLIGHT)
        if is_pointed_at:
            easing = f", over {event.over:g} s" if event.over else ""
            help_lines.append(f"At {event.when}: {describe_event(event)}{easing}")
    if film and film.start <= end:
        is_pointed_at = _draw_marker(film.start / end, film.end / end, bottom, ACCENT)
        if is_pointed_at:
            help_lines.append(f"The {'loop' if film.loops else 'film'}: {film.start:g} to {film.end:g} s")
    tooltip("\n".join(help_lines))


def _text_format(runner: Runner, now: float) -> str:
    unit = runner.latest.units.time
    clock = f"%.{2 if runner.paused else 1}f {unit}"
    if unit != "s":
        return f"{unit} %.0f of {runner.timeline.length:.0f}"
    if math.isfinite(runner.timeline.length):
        return f"{clock} of {runner.timeline.length:.1f} {unit} recorded"
    if runner.latest.time < runner.timeline.end - 1e-6:
        return f"{clock}, rewound from {runner.timeline.end:.1f} {unit}"
    return f"{clock} · drag to rewind" if now else "at the start"


def _draw_marker(start: float, stop: float, y: float, color: ImVec4) -> bool:
    """Mark a range of the last widget, in fractions of its width. Returns whether the pointer is over that range."""
    low = imgui.get_item_rect_min().x
    high = imgui.get_item_rect_max().x
    left, right = (low + (high - low) * min(fraction, 1) for fraction in (start, stop))
    radius = MARKER_RADIUS * imgui.get_font_size()
    draw_list = imgui.get_window_draw_list()
    draw_list.add_circle_filled(ImVec2(left, y), radius, imgui.get_color_u32(color))
    draw_list.add_rect_filled(ImVec2(left, y - radius / 2), ImVec2(right, y + radius / 2), imgui.get_color_u32(color))
    return imgui.is_item_hovered() and left - 2 * radius < imgui.get_io().mouse_pos.x < right + 2 * radius
