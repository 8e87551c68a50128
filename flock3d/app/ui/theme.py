"""Colours, fonts and spacing."""

from importlib.resources import files

from imgui_bundle import ImVec2, ImVec4, imgui, implot

from flock3d.geometry.glyphs import FONT

ICON_FONT = files("imgui_bundle") / "assets" / "fonts" / "Font_Awesome_6_Free-Solid-900.otf"
FONT_SIZE = 15.0  # pixels, at a scale of 1

TEXT = ImVec4(0.90, 0.92, 0.95, 1)
MUTED = ImVec4(0.58, 0.63, 0.70, 1)
ACCENT = ImVec4(0.24, 0.50, 0.85, 1)
HIGHLIGHT = ImVec4(0.96, 0.70, 0.30, 1)
ERROR = ImVec4(1.0, 0.56, 0.50, 1)
BACKGROUND = (0.085, 0.10, 0.13, 1.0)

# Each colour, and the imgui.Col_ entries that take it.
_PALETTE = {
    tuple(TEXT): ("text",),
    tuple(MUTED): ("text_disabled",),
    BACKGROUND: ("window_bg", "scrollbar_bg"),
    (0.12, 0.14, 0.18, 1): ("popup_bg", "header"),
    (0.16, 0.19, 0.24, 1): ("frame_bg", "button", "border", "separator"),
    (0.21, 0.26, 0.34, 1): ("frame_bg_hovered", "frame_bg_active", "button_hovered", "header_hovered", "header_active"),
    (0.20, 0.38, 0.66, 1): ("title_bg", "title_bg_active", "plot_histogram"),
    (0, 0, 0, 0.45): ("modal_window_dim_bg",),
    tuple(ACCENT): ("button_active",),
    (0.45, 0.68, 1.0, 1): ("check_mark",),
}
_PLOT_COLORS = {
    implot.Col_.plot_bg: (0.12, 0.14, 0.18, 1),
    implot.Col_.plot_border: (0, 0, 0, 0),
    implot.Col_.axis_text: tuple(MUTED),
    implot.Col_.axis_grid: (0.58, 0.63, 0.70, 0.18),
}


def load_fonts() -> None:
    fonts = imgui.get_io().fonts
    fonts.add_font_from_file_ttf(str(FONT), FONT_SIZE)
    icon_config = imgui.ImFontConfig()
    icon_config.merge_mode = True
    fonts.add_font_from_file_ttf(str(ICON_FONT), 0.85 * FONT_SIZE, icon_config)


def apply_colors() -> None:
    for color, names in _PALETTE.items():
        for name in names:
            imgui.get_style().set_color_(getattr(imgui.Col_, name), ImVec4(*color))
    for entry, color in _PLOT_COLORS.items():
        implot.get_style().set_color_(entry, ImVec4(*color))


def apply_scale(scale: float) -> None:
    style = imgui.get_style()
    style.font_scale_main = scale
    style.window_padding = ImVec2(10 * scale, 8 * min(scale, 1))
    style.frame_padding = ImVec2(6 * scale, 4 * scale)
    style.item_spacing = ImVec2(5 * scale, 4 * scale)
    style.cell_padding = ImVec2(7 * scale, 2 * scale)
    style.item_inner_spacing = ImVec2(4 * scale, 4 * scale)
    style.frame_rounding = style.grab_rounding = style.popup_rounding = style.child_rounding = 4 * scale
    style.scrollbar_size = 10 * scale
    style.grab_min_size = 8 * scale
    style.window_border_size = 0
    plot_style = implot.get_style()
    plot_style.plot_padding = ImVec2(8 * scale, 2 * scale)
    plot_style.plot_min_size = ImVec2(1, 1)
