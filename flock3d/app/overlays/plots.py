"""The strip of live plots below the picture."""

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui, implot

from flock3d.analysis.metrics import COUNTS, MEASURES, measure_names
from flock3d.app.running.measure_log import Monitor
from flock3d.app.ui.widgets import FIXED, tooltip
from flock3d.graphics.sides import SIDE_COLORS
from flock3d.scene.settings.view import Measures
from flock3d.sim.frame import Frame, sides

ROW_HEIGHT, LOWEST_ROW = 9.0, 5.9  # font sizes
NARROWEST = 10.2  # font sizes
MOST_ACROSS = 6
TALLEST = 0.4  # of the window; further rows scroll
FAINT = 0.35  # the opacity of the last run's curves
SHORTEST_AXIS = 10.0  # s
NOW_COLOR = ImVec4(1, 1, 1, 0.45)


def plotted(settings: Measures) -> list[str]:
    return measure_names(settings.shape) if settings.plotted == "all" else [settings.plotted]


def _grid(settings: Measures, font_size: float, width: float) -> tuple[int, int]:
    """How many plots go across, and in how many rows. They wrap, so that the text can keep its size."""
    count, fit = len(plotted(settings)), min(max(int(width / (NARROWEST * font_size)), 1), MOST_ACROSS)
    rows = -(-count // fit)
    return -(-count // rows), rows


def strip_height(settings: Measures, font_size: float, room: tuple[float, float]) -> int:
    tallest = TALLEST * room[1]
    rows = _rows_shown(_grid(settings, font_size, room[0])[1], font_size, tallest)
    return round(min(rows * ROW_HEIGHT * font_size, tallest)) * settings.plots


def _rows_shown(rows: int, font_size: float, height: float) -> int:
    return min(max(int((height + 1) / (LOWEST_ROW * font_size)), 1), rows)


def fitting_font_size(settings: Measures, wanted: float, room: tuple[float, float]) -> float:
    """For a picture, which cannot scroll."""
    rows = -(-len(plotted(settings)) // MOST_ACROSS)
    widest = room[0] / (NARROWEST + 0.1) / min(len(plotted(settings)), MOST_ACROSS)
    return max(min(wanted, widest, TALLEST * room[1] / (rows * LOWEST_ROW)), 4)


def draw_plots(monitor: Monitor, frame: Frame, corner: ImVec2, size: ImVec2) -> str | None:
    """Returns the measure that was clicked, if one was."""
    names, clicked = plotted(frame.scene.measures), None
    across, rows = _grid(frame.scene.measures, imgui.get_font_size(), size.x)
    rows_shown = _rows_shown(rows, imgui.get_font_size(), size.y)
    imgui.set_next_window_pos(corner)
    imgui.set_next_window_size(size)
    still = imgui.WindowFlags_.no_scroll_with_mouse | imgui.WindowFlags_.no_scrollbar
    flags = FIXED & ~still if rows_shown < rows else FIXED | still
    imgui.begin("plots", flags=flags | imgui.WindowFlags_.no_background)
    imgui.push_font(None, 0.9 * imgui.get_font_size() / imgui.get_style().font_scale_main)
    em = imgui.get_font_size()
    cell = ImVec2((size.x - (0.5 + (rows_shown < rows)) * em) / across, (size.y - 0.4 * em) / rows_shown)
    for index, name in enumerate(names if min(cell.x, cell.y) > 3 * em else []):
        imgui.set_cursor_pos(ImVec2(index % across * cell.x, index // across * cell.y + 0.4 * em))
        _plot(monitor, frame, name, cell)
        clicked = name if imgui.is_item_clicked() else clicked
        tooltip(f"{MEASURES[name].help} Click to show {'it alone' if len(names) > 1 else 'all the measures'}.")
    imgui.dummy(ImVec2(0, 0))
    imgui.pop_font()
    imgui.end()
    return clicked


def _plot(monitor: Monitor, frame: Frame, name: str, size: ImVec2) -> None:
    curves = [monitor.curve(name, side) for side in range(len(sides(frame)))]
    earlier = [monitor.last_run.curve(name, side) for side in range(len(curves))] if monitor.last_run else []
    times, shown = curves[0][0], MEASURES[name]
    end = max(frame.time, *(each.max(initial=SHORTEST_AXIS) for each, _ in curves + earlier))
    top = 1.0 if shown.is_share else float(np.nanmax(np.hstack([1e-9, *(each for _, each in curves + earlier)])))
    top = 1.04 * top if shown.is_share else 1.15 * (top if "," in shown.label and top > 1e-9 else max(top, 1.0))
    em, left, colors = imgui.get_font_size(), imgui.get_cursor_pos_x(), [ImVec4(*each, 1) for each in SIDE_COLORS]
    imgui.begin_group()
    imgui.set_cursor_pos_x(left + 0.7 * em)
    imgui.text_unformatted(frame.units.in_label(shown.label))
    imgui.set_cursor_pos(ImVec2(left + 0.7 * em, imgui.get_cursor_pos_y() - 0.3 * em))
    for (_, values), color in zip(curves, colors, strict=False):
        latest = values[max(int(np.searchsorted(times, frame.time + 1e-6)) - 1, 0)] if len(values) else np.nan
        imgui.text_colored(color, _in_words(float(latest), name))
        imgui.same_line(spacing=em)
    imgui.new_line()
    imgui.set_cursor_pos_x(left)
    flags = implot.Flags_.canvas_only | implot.Flags_.no_inputs | implot.Flags_.no_frame
    if implot.begin_plot(f"##{name}", ImVec2(size.x, max(size.y - 2.7 * em, 1)), flags):
        implot.setup_axes_limits(0, end, -0.02 * top, top, implot.Cond_.always)
        implot.setup_axis_format(implot.ImAxis_.x1, "%g s" if frame.units.time == "s" else "%g")
        implot.setup_axis_ticks(implot.ImAxis_.x1, _ticks(end, size.x / (4.5 * em)))
        implot.setup_axis_ticks(implot.ImAxis_.y1, _ticks(top, size.y / (3.2 * em)))
        for curve, rgb in zip(earlier, SIDE_COLORS, strict=False):
            implot.plot_line("##last", *curve, spec=implot.Spec(line_color=ImVec4(*rgb, FAINT), line_weight=0.1 * em))
        for (_, values), color in zip(curves, colors, strict=False):
            implot.plot_line("##curve", times, values, spec=implot.Spec(line_color=color, line_weight=0.12 * em))
        implot.plot_inf_lines("##now", np.array([frame.time]), spec=implot.Spec(line_color=NOW_COLOR))
        implot.end_plot()
    imgui.end_group()


def _ticks(end: float, most: float) -> list[float]:
    """Round numbers from 0, and no more of them than there is room for."""
    least = end / max(most, 2.1)
    step = next(each for each in 10 ** np.floor(np.log10(least)) * np.array([1, 2, 5, 10]) if each >= least)
    return [float(tick) for tick in np.arange(0, 0.97 * end, step)]


def _in_words(value: float, name: str) -> str:
    if np.isnan(value):
        return ""
    if name in COUNTS:
        return f"{value:,.0f}"
    return f"{value:.2g}" if 0 < value < 0.01 else f"{value:.2f}"
