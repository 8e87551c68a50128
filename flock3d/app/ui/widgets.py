"""Small pieces that the panel's parts share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from imgui_bundle import ImVec2, ImVec4, imgui

from flock3d.app.ui.context import ACCENT, WARM

LABEL_WIDTH = 8.2  # font sizes
NO_KEYS = imgui.WindowFlags_.no_nav  # or Tab would walk through the widgets
FIXED = (
    NO_KEYS
    | imgui.WindowFlags_.no_decoration
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_bring_to_front_on_focus
)


class Area(NamedTuple):
    """The picture's place in the window. Its top is the window's."""

    left: float
    width: float
    bottom: float


@contextmanager
def floating(
    name: str,
    corner: ImVec2,
    pivot: ImVec2,
    width: float,
    tallest: float,
    passive: bool = False,
    is_placed: bool = True,
) -> Iterator[None]:
    """A card over the picture, as tall as what it holds. The pointer goes through one that is `passive`."""
    if is_placed:
        imgui.set_next_window_pos(corner, pivot=pivot)
    imgui.set_next_window_size_constraints(ImVec2(max(width, 1), 0), ImVec2(max(width, 1), max(tallest, 1)))
    imgui.set_next_window_bg_alpha(0.97)
    imgui.push_style_var(imgui.StyleVar_.window_rounding, 0.5 * imgui.get_font_size())
    flags = NO_KEYS | imgui.WindowFlags_.no_title_bar | imgui.WindowFlags_.always_auto_resize
    imgui.begin(name, flags=flags | imgui.WindowFlags_.no_focus_on_appearing | imgui.WindowFlags_.no_inputs * passive)
    imgui.pop_style_var()
    yield
    imgui.end()


@contextmanager
def dialog(title: str, opens: bool, size: tuple[float, float]) -> Iterator[bool]:
    """Yields whether it is open. The size is in font sizes, and a height of 0 fits what it holds."""
    if opens:
        imgui.open_popup(title)
    room, em = imgui.get_io().display_size, imgui.get_font_size()
    imgui.set_next_window_pos(room * 0.5, pivot=ImVec2(0.5, 0.5))
    imgui.set_next_window_size(ImVec2(min(size[0] * em, 0.95 * room.x), min(size[1] * em, 0.95 * room.y)))
    is_open = imgui.begin_popup_modal(title, None, NO_KEYS | imgui.WindowFlags_.no_resize | imgui.WindowFlags_.no_move)[
        0
    ]
    yield is_open
    if is_open:
        if imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_popup()


@contextmanager
def pointed_out(is_wanted: bool) -> Iterator[None]:
    """Goes round the control that a lesson asks for."""
    imgui.begin_group()
    yield
    imgui.end_group()
    if is_wanted:
        outline()


def outline() -> None:
    """Round the last widget."""
    low, high, rounding = imgui.get_item_rect_min(), imgui.get_item_rect_max(), imgui.get_style().frame_rounding
    thickness = 0.16 * imgui.get_font_size()
    imgui.get_window_draw_list().add_rect(low, high, imgui.get_color_u32(WARM), rounding, thickness=thickness)


def swatch(color: tuple[float, ...]) -> None:
    """A rule's colour in the picture, as a dot under its tick."""
    side = imgui.get_frame_height()
    middle = imgui.get_cursor_screen_pos() + ImVec2(side / 2, side / 2)
    imgui.get_window_draw_list().add_circle_filled(middle, 0.24 * side, imgui.get_color_u32(ImVec4(*color)))
    imgui.dummy(ImVec2(side, side))


def tooltip(text: str) -> None:
    if not imgui.is_any_item_active() and imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(24 * imgui.get_font_size())
        imgui.text_unformatted(text)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def button(label: str, help: str, lit: bool = False, of: int = 1, first: bool = True) -> bool:
    """One of `of` buttons that share the rest of a row."""
    if not first:
        imgui.same_line()
    width = (imgui.get_content_region_avail().x - (of - 1) * imgui.get_style().item_spacing.x) / of
    lit_colors = (imgui.Col_.button, imgui.Col_.button_hovered) if lit else ()
    for color in lit_colors:
        imgui.push_style_color(color, ACCENT)
    pressed = imgui.button(label, ImVec2(width, 0))
    imgui.pop_style_color(len(lit_colors))
    tooltip(help)
    return pressed


def label(text: str, help: str) -> None:
    """Begin a row: the next widget fills the space to the right of the text."""
    imgui.align_text_to_frame_padding()
    shown = shortened(text, LABEL_WIDTH * imgui.get_font_size() - imgui.get_cursor_pos_x())
    imgui.text_unformatted(shown)
    tooltip(help if shown == text else f"{text}: {help}")
    to_second_column()


def shortened(text: str, room: float) -> str:
    """The names of users' rules and species may be of any length. The end often tells two apart, so the middle goes."""
    shown, kept = text, len(text)
    while kept and imgui.calc_text_size(shown).x > room:
        kept -= 1
        shown = f"{text[: kept - kept // 3]}…{text[len(text) - kept // 3 :]}"
    return shown


def to_second_column() -> None:
    imgui.same_line(LABEL_WIDTH * imgui.get_font_size())
    imgui.set_next_item_width(-1)


def wrapped(text: str) -> None:
    imgui.push_text_wrap_pos(0)
    imgui.text_unformatted(text)
    imgui.pop_text_wrap_pos()


def unquoted(path: str) -> str:
    """File managers copy a path with quotes round it."""
    return path.strip().strip("\"'")
