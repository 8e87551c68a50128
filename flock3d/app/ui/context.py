"""Dear ImGui's context, fonts and theme."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

from imgui_bundle import ImVec2, ImVec4, imgui, implot

from flock3d.geometry.glyphs import FONT

ICON_FONT = files("imgui_bundle") / "assets" / "fonts" / "Font_Awesome_6_Free-Solid-900.otf"
TEXT_SIZE = 15.0  # pixels, at a scale of 1
ACCENT = ImVec4(0.24, 0.50, 0.85, 1)
WARM = ImVec4(0.96, 0.70, 0.30, 1)
ERROR = ImVec4(1.0, 0.56, 0.50, 1)
PANEL_COLOR = (0.085, 0.10, 0.13, 1.0)
COLORS = {
    (0.90, 0.92, 0.95, 1): ("text",),
    (0.58, 0.63, 0.70, 1): ("text_disabled",),
    PANEL_COLOR: ("window_bg", "scrollbar_bg"),
    (0.12, 0.14, 0.18, 1): ("popup_bg", "header"),
    (0.16, 0.19, 0.24, 1): ("frame_bg", "button", "border", "separator"),
    (0.21, 0.26, 0.34, 1): ("frame_bg_hovered", "frame_bg_active", "button_hovered", "header_hovered", "header_active"),
    (0.20, 0.38, 0.66, 1): ("title_bg", "title_bg_active", "plot_histogram"),
    (0, 0, 0, 0.45): ("modal_window_dim_bg",),
    (ACCENT.x, ACCENT.y, ACCENT.z, 1): ("button_active",),
    (0.45, 0.68, 1.0, 1): ("check_mark",),
}
PLOT_COLORS = {
    implot.Col_.plot_bg: (0.12, 0.14, 0.18, 1),
    implot.Col_.plot_border: (0, 0, 0, 0),
    implot.Col_.axis_text: (0.58, 0.63, 0.70, 1),
    implot.Col_.axis_grid: (0.58, 0.63, 0.70, 0.18),
}


@contextmanager
def gui_context() -> Iterator[None]:
    """Needs a current OpenGL context. moderngl-window's own integration does not work with this imgui-bundle."""
    context, plotting = imgui.create_context(), implot.create_context()
    io = imgui.get_io()
    io.set_ini_filename(None)
    io.config_drag_click_to_input_text = True
    io.fonts.add_font_from_file_ttf(str(FONT), TEXT_SIZE)
    icons = imgui.ImFontConfig()
    icons.merge_mode = True
    io.fonts.add_font_from_file_ttf(str(ICON_FONT), 0.85 * TEXT_SIZE, icons)
    for color, names in COLORS.items():
        for name in names:
            imgui.get_style().set_color_(getattr(imgui.Col_, name), ImVec4(*color))
    for part, color in PLOT_COLORS.items():
        implot.get_style().set_color_(part, ImVec4(*color))
    imgui.backends.opengl3_init("#version 330")
    try:
        yield
    finally:
        imgui.backends.opengl3_shutdown()
        implot.destroy_context(plotting)
        imgui.destroy_context(context)


@contextmanager
def screenless_gui(size: tuple[int, int]) -> Iterator[None]:
    with gui_context():
        imgui.get_io().display_size, imgui.get_io().delta_time = ImVec2(*size), 1e-6
        yield


@contextmanager
def gui_frame(scale: float) -> Iterator[None]:
    """One frame of widgets, drawn at its end into whatever is then bound."""
    style = imgui.get_style()
    style.font_scale_main = scale
    style.window_padding = ImVec2(10 * scale, 8 * min(scale, 1))
    style.frame_padding = ImVec2(6 * scale, 3 * scale)
    style.item_spacing = ImVec2(5 * scale, 4 * scale)
    style.item_inner_spacing = ImVec2(4 * scale, 4 * scale)
    style.frame_rounding = style.grab_rounding = style.popup_rounding = style.child_rounding = 4 * scale
    style.scrollbar_size, style.grab_min_size, style.window_border_size = 10 * scale, 8 * scale, 0
    implot.get_style().plot_padding, implot.get_style().plot_min_size = ImVec2(8 * scale, 2 * scale), ImVec2(1, 1)
    imgui.backends.opengl3_new_frame()
    imgui.new_frame()
    yield
    imgui.render()
    imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())
