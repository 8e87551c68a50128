"""The kinds of imgui window that the application uses."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from imgui_bundle import ImVec2, imgui

Flags = imgui.WindowFlags_

NO_NAVIGATION = Flags.no_nav  # Tab hides the panel, so it must not also move the focus
DOCKED = NO_NAVIGATION | Flags.no_decoration | Flags.no_move | Flags.no_bring_to_front_on_focus | Flags.no_background
FLOATING = ("inspector", "badges", "notification", "description")  # the windows that stay over the picture


class PictureArea(NamedTuple):
    """The part of the window that the 3D picture fills. It reaches the window's top."""

    left: float
    width: float
    bottom: float


@contextmanager
def docked(name: str, corner: ImVec2, size: ImVec2, flags: int = DOCKED) -> Iterator[None]:
    """A fixed region beside the picture. It has no background: clearing the framebuffer is cheaper."""
    imgui.set_next_window_pos(corner)
    imgui.set_next_window_size(size)
    imgui.begin(name, flags=flags)
    yield
    imgui.end()


@contextmanager
def card(
    name: str, corner: ImVec2 | None, pivot: ImVec2, width: float, max_height: float, click_through: bool = False
) -> Iterator[None]:
    """A window over the picture, as tall as its contents. With no `corner`, it stays where the user has dragged it."""
    if corner is not None:
        imgui.set_next_window_pos(corner, pivot=pivot)
    width = max(width, 1)
    imgui.set_next_window_size_constraints(ImVec2(width, 0), ImVec2(width, max(max_height, 1)))
    flags = NO_NAVIGATION | Flags.no_title_bar | (Flags.no_inputs if click_through else 0)
    with _rounded_window(name, flags, opacity=0.97):
        yield


@contextmanager
def hud(name: str, position: ImVec2, pivot: ImVec2) -> Iterator[None]:
    """A translucent window over the picture that takes no input."""
    imgui.set_next_window_pos(position, pivot=pivot)
    with _rounded_window(name, Flags.no_decoration | Flags.no_inputs, opacity=0.82):
        yield


@contextmanager
def dialog(title: str, should_open: bool, size_in_ems: tuple[float, float]) -> Iterator[bool]:
    """A modal popup that Esc closes. Yields whether it is open. A height of 0 fits the contents."""
    if should_open:
        imgui.open_popup(title)
    display = imgui.get_io().display_size
    width, height = (ems * imgui.get_font_size() for ems in size_in_ems)
    imgui.set_next_window_pos(display * 0.5, pivot=ImVec2(0.5, 0.5))
    imgui.set_next_window_size(ImVec2(min(width, 0.95 * display.x), min(height, 0.95 * display.y)))
    is_open, _ = imgui.begin_popup_modal(title, None, NO_NAVIGATION | Flags.no_resize | Flags.no_move)
    yield is_open
    if is_open:
        if imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_popup()


def floating_windows() -> list[tuple[ImVec2, ImVec2]]:
    """The top left and bottom right corners of those that have been drawn in this frame."""
    windows = map(imgui.internal.find_window_by_name, FLOATING)
    return [(window.pos, window.pos + window.size) for window in windows if window and window.active]


@contextmanager
def _rounded_window(name: str, flags: int, opacity: float) -> Iterator[None]:
    imgui.set_next_window_bg_alpha(opacity)
    imgui.push_style_var(imgui.StyleVar_.window_rounding, 0.5 * imgui.get_font_size())
    imgui.begin(name, flags=flags | Flags.always_auto_resize | Flags.no_focus_on_appearing)
    imgui.pop_style_var()
    yield
    imgui.end()
