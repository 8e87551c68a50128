"""Queries of imgui's mouse and keyboard state."""

import math

from imgui_bundle import imgui

LEFT, RIGHT, MIDDLE = BUTTONS = range(3)
DRAG_THRESHOLD = 3.0  # pixels


def has_dragged(button: int) -> bool:
    """Whether the pointer has left the spot where the button last went down."""
    moved = imgui.get_mouse_drag_delta(button, 0.0)
    return math.hypot(moved.x, moved.y) > DRAG_THRESHOLD


def is_dragging(button: int) -> bool:
    """Whether this frame's motion belongs to a drag. It does in the frame of the release, but not that of the press."""
    is_held = imgui.is_mouse_down(button) or imgui.is_mouse_released(button)
    return is_held and not imgui.is_mouse_clicked(button) and has_dragged(button)


def key_axis(positive: imgui.Key, negative: imgui.Key) -> int:
    """1, 0 or -1, by which of two keys is down."""
    return imgui.is_key_down(positive) - imgui.is_key_down(negative)


def is_modifier_held(modifier: imgui.Key) -> bool:
    """Also true in the frame of its release, since a quick chord can fit within one slow frame."""
    return imgui.is_key_down(modifier) or imgui.is_key_released(modifier)
