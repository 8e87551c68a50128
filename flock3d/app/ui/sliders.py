"""Sliders that show their value as a bar along their foot, so that nothing crosses their text."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import ImVec2, ImVec4, imgui

from flock3d.core.declarations import SettingMeta

FILL_COLOR = ImVec4(0.36, 0.62, 0.98, 1)
TRACK_COLOR = ImVec4(0.27, 0.32, 0.40, 1)
BAR_HEIGHT = 0.2  # em
HIDDEN_PARTS = (
    imgui.Col_.frame_bg,
    imgui.Col_.frame_bg_hovered,
    imgui.Col_.frame_bg_active,
    imgui.Col_.slider_grab,
    imgui.Col_.slider_grab_active,
)
# A logarithmic integer slider snaps to these. Most are small, as the counts tried in a classroom are.
COUNT_STOPS = (
    *(0, 1, 2, 5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400, 500, 600, 800, 1000),
    *(1500, 2000, 3000, 5000, 10_000, 20_000, 50_000, 100_000),
)


@contextmanager
def bar_style(fraction: float, fill: ImVec4 = FILL_COLOR) -> Iterator[None]:
    """Draw a bar, and make the block's slider transparent over it."""
    draw_list = imgui.get_window_draw_list()
    corner = imgui.get_cursor_screen_pos()
    size = ImVec2(imgui.calc_item_width(), imgui.get_frame_height())
    is_hovered = imgui.is_window_hovered() and imgui.is_mouse_hovering_rect(corner, corner + size)
    background = imgui.Col_.frame_bg_hovered if is_hovered else imgui.Col_.frame_bg
    draw_list.add_rect_filled(corner, corner + size, imgui.get_color_u32(background))
    bar_corner = corner + ImVec2(0, size.y - round(BAR_HEIGHT * imgui.get_font_size()))
    for share, color in ((1, TRACK_COLOR), (min(max(fraction, 0), 1), fill)):
        draw_list.add_rect_filled(bar_corner, corner + ImVec2(share * size.x, size.y), imgui.get_color_u32(color))
    for part in HIDDEN_PARTS:
        imgui.push_style_color(part, 0)
    yield
    imgui.pop_style_color(len(HIDDEN_PARTS))


def float_slider(widget_id: str, value: float, meta: SettingMeta, prefix: str) -> tuple[bool, float]:
    low, high = meta.slider or (0, 1)
    is_logarithmic = meta.logarithmic and low > 0
    fraction = math.log(max(value, low) / low, high / low) if is_logarithmic else (value - low) / (high - low)
    text_format = f"{prefix} %.{_decimals(low, high)}f {meta.unit}".strip()
    flags = imgui.SliderFlags_.logarithmic if is_logarithmic else 0
    with bar_style(fraction):
        return imgui.slider_float(widget_id, value, low, high, text_format, flags)


def int_slider(widget_id: str, value: int, meta: SettingMeta, prefix: str) -> tuple[bool, int]:
    low, high = map(int, meta.slider or (0, 1))
    stops = [count for count in COUNT_STOPS if low <= count <= high]
    stop = bisect_left(stops, value)
    fraction = stop / (len(stops) - 1) if meta.logarithmic else (value - low) / (high - low)
    with bar_style(fraction):
        # A logarithmic slider holds the index of a stop, except while a value is typed into it.
        if not meta.logarithmic or _is_typed_into(widget_id):
            return imgui.slider_int(widget_id, value, low, high, f"{prefix} %d".strip())
        changed, stop = imgui.slider_int(widget_id, stop, 0, len(stops) - 1, f"{prefix} {value:,}".strip())
    return changed, stops[stop] if changed else value


def _decimals(low: float, high: float) -> int:
    if high - low <= 5:
        return max(2, 2 - math.floor(math.log10(high - low)))
    return 1 if high <= 100 else 0


def _is_typed_into(widget_id: str) -> bool:
    is_ctrl_click = imgui.get_io().key_ctrl and imgui.is_mouse_clicked(0)
    return is_ctrl_click or imgui.internal.temp_input_is_active(imgui.get_id(widget_id))
