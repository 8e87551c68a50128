"""Sliders drawn as bars that fill, so that no handle hides the number."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import ImVec2, ImVec4, imgui

from flock3d.core.declarations import Hints

FILL = ImVec4(0.20, 0.38, 0.66, 1)  # dark enough to read the number over it
UNSEEN = (
    imgui.Col_.frame_bg,
    imgui.Col_.frame_bg_hovered,
    imgui.Col_.frame_bg_active,
    imgui.Col_.slider_grab,
    imgui.Col_.slider_grab_active,
)
# A count's slider stops at these. Most of its length is for what a class would try.
COUNTS = (
    *(0, 1, 2, 5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400, 500, 600, 800, 1000),
    *(1500, 2000, 3000, 5000, 10_000, 20_000, 50_000, 100_000),
)


@contextmanager
def bar(share: float, fill: ImVec4 = FILL) -> Iterator[None]:
    """Goes round a slider."""
    corner, pen, rounding = (
        imgui.get_cursor_screen_pos(),
        imgui.get_window_draw_list(),
        imgui.get_style().frame_rounding,
    )
    size = ImVec2(imgui.calc_item_width(), imgui.get_frame_height())
    is_hovered = imgui.is_window_hovered() and imgui.is_mouse_hovering_rect(corner, corner + size)
    pen.add_rect_filled(corner, corner + size, imgui.get_color_u32(UNSEEN[is_hovered]), rounding)
    if share > 0:
        pen.add_rect_filled(
            corner, corner + ImVec2(min(share, 1) * size.x, size.y), imgui.get_color_u32(fill), rounding
        )
    for color in UNSEEN:
        imgui.push_style_color(color, 0)
    yield
    imgui.pop_style_color(len(UNSEEN))


def number_slider(name: str, value: float, hints: Hints, word: str) -> tuple[bool, float]:
    """`word` is written before the number."""
    low, high = hints.slider or (0, 1)
    digits = max(2, 2 - math.floor(math.log10(high - low))) if high - low <= 5 else 1 if high <= 100 else 0
    is_logarithmic = hints.logarithmic and low > 0
    share = math.log(max(value, low) / low, high / low) if is_logarithmic else (value - low) / (high - low)
    text, flags = f"{word} %.{digits}f {hints.unit}".strip(), imgui.SliderFlags_.logarithmic if is_logarithmic else 0
    with bar(share):
        return imgui.slider_float(name, value, low, high, text, flags)


def whole_slider(name: str, value: int, hints: Hints, word: str) -> tuple[bool, int]:
    low, high = map(int, hints.slider or (0, 1))
    stops = [count for count in COUNTS if low <= count <= high]
    place, begins_typing = bisect_left(stops, value), imgui.get_io().key_ctrl and imgui.is_mouse_clicked(0)
    with bar(place / (len(stops) - 1) if hints.logarithmic else (value - low) / (high - low)):
        if not hints.logarithmic or begins_typing or imgui.internal.temp_input_is_active(imgui.get_id(name)):
            return imgui.slider_int(name, value, low, high, f"{word} %d".strip())
        changed, place = imgui.slider_int(name, place, 0, len(stops) - 1, f"{word} {value:,}".strip())
    return changed, stops[place] if changed else value
