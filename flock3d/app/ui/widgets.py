"""Small widgets. Sizes are in ems, multiples of the font size, so that everything scales with the text."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import ImVec2, ImVec4, imgui

from flock3d.app.ui.theme import ACCENT, HIGHLIGHT, TEXT

LABEL_WIDTH = 8.2  # em
TOOLTIP_WIDTH = 24  # em


def button(text: str, help: str, *, active: bool = False, remaining: int = 1, same_line: bool = False) -> bool:
    """A button with a tooltip. The `remaining` buttons of a row, this one included, share its free width equally."""
    if same_line:
        imgui.same_line()
    gaps = (remaining - 1) * imgui.get_style().item_spacing.x
    width = (imgui.get_content_region_avail().x - gaps) / remaining
    with _accented_if(active):
        pressed = imgui.button(text, ImVec2(width, 0))
    tooltip(help)
    return pressed


def fitted_button(text: str, help: str, *, active: bool = False) -> bool:
    """A button that is as wide as its text."""
    with _accented_if(active):
        pressed = imgui.button(text)
    tooltip(help)
    return pressed


@contextmanager
def _accented_if(condition: bool) -> Iterator[None]:
    accented = (imgui.Col_.button, imgui.Col_.button_hovered) if condition else ()
    for color in accented:
        imgui.push_style_color(color, ACCENT)
    yield
    imgui.pop_style_color(len(accented))


def tooltip(text: str) -> None:
    """Give the last widget a tooltip, which is hidden during a drag."""
    if not imgui.is_any_item_active() and imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(TOOLTIP_WIDTH * imgui.get_font_size())
        imgui.text_unformatted(text)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def label(text: str, help: str) -> None:
    """Begin a row with its label. The next widget fills the rest of the row."""
    imgui.align_text_to_frame_padding()
    shown = elide(text, LABEL_WIDTH * imgui.get_font_size() - imgui.get_cursor_pos_x())
    imgui.text_unformatted(shown)
    tooltip(help if shown == text else f"{text}: {help}")
    move_to_second_column()


def move_to_second_column() -> None:
    imgui.same_line(LABEL_WIDTH * imgui.get_font_size())
    imgui.set_next_item_width(-1)


def wrapped_text(text: str, color: ImVec4 = TEXT) -> None:
    imgui.push_style_color(imgui.Col_.text, color)
    imgui.push_text_wrap_pos(0)
    imgui.text_unformatted(text)
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()


def swatch(color: tuple[float, ...]) -> None:
    """A coloured dot that takes the space of a checkbox."""
    side = imgui.get_frame_height()
    center = imgui.get_cursor_screen_pos() + ImVec2(side / 2, side / 2)
    imgui.get_window_draw_list().add_circle_filled(center, 0.24 * side, imgui.get_color_u32(ImVec4(*color)))
    imgui.dummy(ImVec2(side, side))


def highlight_last_item() -> None:
    imgui.get_window_draw_list().add_rect(
        imgui.get_item_rect_min(),
        imgui.get_item_rect_max(),
        imgui.get_color_u32(HIGHLIGHT),
        imgui.get_style().frame_rounding,
        thickness=0.16 * imgui.get_font_size(),
    )


@contextmanager
def highlighted_if(condition: bool) -> Iterator[None]:
    """Group the block's widgets, and outline the group if `condition` holds."""
    imgui.begin_group()
    yield
    imgui.end_group()
    if condition:
        highlight_last_item()


@contextmanager
def disabled_if(condition: bool) -> Iterator[None]:
    imgui.begin_disabled(condition)
    yield
    imgui.end_disabled()


@contextmanager
def font_size(pixels: float) -> Iterator[None]:
    imgui.push_font(None, pixels / imgui.get_style().font_scale_main)
    yield
    imgui.pop_font()


def elide(text: str, width: float) -> str:
    """Shorten a text to fit. The ellipsis goes in the middle, since the end often tells two names apart."""
    shown = text
    kept = len(text)
    while kept and imgui.calc_text_size(shown).x > width:
        kept -= 1
        tail = kept // 3
        shown = f"{text[: kept - tail]}…{text[len(text) - tail :]}"
    return shown


def strip_quotes(path: str) -> str:
    """Remove the quotes that file managers put round a copied path."""
    return path.strip().strip("\"'")
