"""Small pieces that the panel's parts share."""

from imgui_bundle import ImVec2, imgui

from flock3d.app.gui import ACCENT

LABEL_WIDTH = 8.2  # font sizes
NO_KEYS = imgui.WindowFlags_.no_nav  # or Tab would walk through the widgets
FIXED = (
    NO_KEYS
    | imgui.WindowFlags_.no_decoration
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_bring_to_front_on_focus
)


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
