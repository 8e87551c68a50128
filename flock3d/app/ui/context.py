"""Dear ImGui's context and frames.

This uses imgui's own OpenGL backend, because moderngl-window's integration does not work with this imgui-bundle.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import ImVec2, imgui, implot

from flock3d.app.ui import theme


@contextmanager
def gui_context() -> Iterator[None]:
    """Set up imgui and implot in the current OpenGL context."""
    context = imgui.create_context()
    plot_context = implot.create_context()
    io = imgui.get_io()
    io.set_ini_filename(None)
    io.config_drag_click_to_input_text = True
    theme.load_fonts()
    theme.apply_colors()
    imgui.backends.opengl3_init("#version 330")
    try:
        yield
    finally:
        imgui.backends.opengl3_shutdown()
        implot.destroy_context(plot_context)
        imgui.destroy_context(context)


@contextmanager
def headless_gui_context(size: tuple[int, int]) -> Iterator[None]:
    """A context with no window, in which next to no time passes."""
    with gui_context():
        io = imgui.get_io()
        io.display_size = ImVec2(*size)
        io.delta_time = 1e-6
        yield


@contextmanager
def gui_frame(scale: float) -> Iterator[None]:
    """One frame of widgets. They are rendered on exit, into the framebuffer that is bound then."""
    theme.apply_scale(scale)
    imgui.backends.opengl3_new_frame()
    imgui.new_frame()
    yield
    imgui.render()
    imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())
