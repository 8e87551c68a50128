"""The strip of live plots below the picture."""

import math
from collections.abc import Sequence

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui, implot

from flock3d.analysis.measures.observables import quantity_of
from flock3d.analysis.measures.table import COUNT_MEASURES, SOLO_MEASURES
from flock3d.app.lessons.results import format_mean
from flock3d.app.overlays.plot_layout import grid_shape, visible_rows
from flock3d.app.running.measure_log import MeasureLog
from flock3d.app.ui.containers import DOCKED, docked
from flock3d.app.ui.widgets import font_size, tooltip
from flock3d.geometry.vectors import Scalars
from flock3d.graphics.split_view import SIDE_COLORS
from flock3d.scene.vocabulary import vocabulary_of
from flock3d.sim.frame import Frame, sides

PREVIOUS_RUN_OPACITY = 0.35
MIN_TIME_AXIS_SECONDS = 10.0
MIN_GAP_SECONDS = 3.0
GAP_FACTOR = 8  # times the usual interval between samples
PLAYHEAD_COLOR = ImVec4(1, 1, 1, 0.45)
NO_SCROLLING = imgui.WindowFlags_.no_scroll_with_mouse | imgui.WindowFlags_.no_scrollbar

Curve = tuple[Scalars, Scalars]  # times and values
Means = Sequence[dict[str, float]]  # for each side, by measure


def draw_plots(
    log: MeasureLog, frame: Frame, names: list[str], corner: ImVec2, size: ImVec2, means: Means = ()
) -> str | None:
    """Returns the name of the measure that was clicked, if any. The `means` take the place of the current values."""
    say = vocabulary_of(frame.scene).say
    columns, rows = grid_shape(len(names), imgui.get_font_size(), size.x)
    rows_shown = visible_rows(rows, imgui.get_font_size(), size.y)
    scrolls = rows_shown < rows
    flags = DOCKED & ~NO_SCROLLING if scrolls else DOCKED | NO_SCROLLING
    clicked = None
    with docked("plots", corner, size, flags), font_size(0.9 * imgui.get_font_size()):
        em = imgui.get_font_size()
        right_margin = (1.5 if scrolls else 0.5) * em
        top_margin = 0.4 * em
        cell = ImVec2((size.x - right_margin) / columns, (size.y - top_margin) / rows_shown)
        if min(cell.x, cell.y) > 3 * em:
            for index, name in enumerate(names):
                row, column = divmod(index, columns)
                imgui.set_cursor_pos(ImVec2(column * cell.x, row * cell.y + top_margin))
                _draw_cell(log, frame, name, cell, [side[name] for side in means if name in side])
                if imgui.is_item_clicked():
                    clicked = name
                tooltip(log.errors.get(name) or say(quantity_of(name).help) + _click_help(name, len(names)))
        imgui.dummy(ImVec2(0, 0))  # imgui wants an item after the cursor has been moved
    return clicked


def _click_help(name: str, plot_count: int) -> str:
    if plot_count == 1:
        return " Click to show all the measures."
    return " Click to show it alone." if name in SOLO_MEASURES else ""


def _draw_cell(log: MeasureLog, frame: Frame, name: str, size: ImVec2, means: list[float]) -> None:
    side_indices = range(len(sides(frame)))
    curves = [log.curve(name, side) for side in side_indices]
    previous_curves = [log.previous_run.curve(name, side) for side in side_indices] if log.previous_run else []
    left = imgui.get_cursor_pos_x()
    imgui.begin_group()
    _draw_heading(frame, name, curves, means)
    imgui.set_cursor_pos_x(left)
    _draw_graph(frame, name, curves, previous_curves, size)
    imgui.end_group()


def _draw_heading(frame: Frame, name: str, curves: list[Curve], means: list[float]) -> None:
    """The measure's label, and each side's mean, or else its value at the frame's time."""
    em = imgui.get_font_size()
    x = imgui.get_cursor_pos_x() + 0.7 * em
    imgui.set_cursor_pos_x(x)
    imgui.text_unformatted(vocabulary_of(frame.scene).say(quantity_of(name).axis_label(frame.units)))
    imgui.set_cursor_pos(ImVec2(x, imgui.get_cursor_pos_y() - 0.3 * em))
    texts = list(map(format_mean, means)) or [_format_value(name, _value_at(each, frame.time)) for each in curves]
    for text, rgb in zip(texts, SIDE_COLORS, strict=False):
        imgui.text_colored(ImVec4(*rgb, 1), text)
        imgui.same_line(spacing=0.7 * em)
    imgui.text_disabled("on average" if means else "")


def _value_at(curve: Curve, time: float) -> float:
    times, values = curve
    return float(values[max(int(np.searchsorted(times, time + 1e-6)) - 1, 0)]) if len(values) else np.nan


def broken_at_gaps(curve: Curve) -> Curve:
    """With NaN in each stretch that was skipped, so that no line pretends to cross it."""
    times, values = curve
    intervals = np.diff(times)
    usual = float(np.median(intervals)) if len(intervals) else 0
    gaps = np.flatnonzero(intervals > max(MIN_GAP_SECONDS, GAP_FACTOR * usual)) + 1
    return np.insert(times, gaps, times[gaps]), np.insert(values, gaps, np.nan)


def _draw_graph(frame: Frame, name: str, curves: list[Curve], previous_curves: list[Curve], size: ImVec2) -> None:
    em = imgui.get_font_size()
    all_curves = curves + previous_curves
    x_max = max(frame.time, *(times.max(initial=MIN_TIME_AXIS_SECONDS) for times, _ in all_curves))
    y_min, y_max = value_axis_limits(name, all_curves)
    flags = implot.Flags_.canvas_only | implot.Flags_.no_inputs | implot.Flags_.no_frame
    if not implot.begin_plot(f"##{name}", ImVec2(size.x, max(size.y - 2.7 * em, 1)), flags):
        return
    implot.setup_axes_limits(0, x_max, y_min, y_max, implot.Cond_.always)
    implot.setup_axis_format(implot.ImAxis_.x1, "%g s" if frame.units.time == "s" else "%g")
    implot.setup_axis_ticks(implot.ImAxis_.x1, _ticks(0, x_max, size.x / (4.5 * em)))
    implot.setup_axis_ticks(implot.ImAxis_.y1, _ticks(y_min, y_max, size.y / (3.2 * em)))
    for curve, rgb in zip(previous_curves, SIDE_COLORS, strict=False):
        faint = implot.Spec(line_color=ImVec4(*rgb, PREVIOUS_RUN_OPACITY), line_weight=0.1 * em)
        implot.plot_line("##previous", *broken_at_gaps(curve), spec=faint)
    for curve, rgb in zip(curves, SIDE_COLORS, strict=False):
        implot.plot_line(
            "##curve", *broken_at_gaps(curve), spec=implot.Spec(line_color=ImVec4(*rgb, 1), line_weight=0.12 * em)
        )
    implot.plot_inf_lines("##now", np.array([frame.time]), spec=implot.Spec(line_color=PLAYHEAD_COLOR))
    implot.end_plot()


def value_axis_limits(name: str, curves: list[Curve]) -> tuple[float, float]:
    """They include 0, and reach somewhat past the values. The axis of a count or of a zero curve reaches at least 1."""
    if quantity_of(name).is_fraction:
        return -0.02, 1.04
    values = np.hstack([0, *(values for _, values in curves)])
    values = values[np.isfinite(values)]
    low, high = float(values.min()), float(values.max())
    if name in COUNT_MEASURES or high - low <= 1e-9:
        high = max(high, 1.0)
    margin = 0.15 * (high - low)
    return low - (margin if low else 0.15 * margin), high + margin


def _ticks(low: float, high: float, max_count: float) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten."""
    min_spacing = (high - low) / max(max_count, 2.1)
    candidates = 10 ** np.floor(np.log10(min_spacing)) * np.array([1, 2, 5, 10])
    spacing = next(candidate for candidate in candidates if candidate >= min_spacing)
    return [float(index * spacing) for index in range(int(low / spacing), math.ceil(0.97 * high / spacing))]


def _format_value(name: str, value: float) -> str:
    if np.isnan(value):
        return ""
    if name in COUNT_MEASURES:
        return f"{value:,.0f}"
    return f"{value:.2g}" if 0 < abs(value) < 0.01 else f"{value:.2f}"
