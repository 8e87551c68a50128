"""The imgui widget for each kind of setting. Each returns whether it changed, and the value."""

from collections.abc import Callable
from typing import Any

from imgui_bundle import ImVec2, imgui

from flock3d.app.ui.sliders import float_slider, int_slider
from flock3d.core.declarations import Pair, Setting
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import ALL

UNSET_LABEL = "(not set)"
MARGIN_WIDTH = 1.3  # em, kept free after a field for its reset button or info icon

Suggestions = Callable[[], list[str]]  # called only when needed, since it may read a file


def field(
    widget_id: str, declared: Setting, value: Any, prefix: str, suggestions: Suggestions | None
) -> tuple[bool, Any]:
    """Draw the widget that suits a declaration. Since None means "unchanged" to the caller, [] unsets a value."""
    meta = declared.meta
    kind = declared.kind
    if meta.is_command:
        return imgui.button(f"Now{widget_id}", ImVec2(imgui.calc_item_width(), 0)), True
    if kind == "switch":
        return imgui.checkbox(widget_id, value is not False)  # one that is unset is on in the window
    if kind == "choice":
        return _choice_field(widget_id, declared, value, suggestions)
    if kind == "text" and isinstance(value, tuple):
        return _text_field(widget_id, ", ".join(value), suggestions)
    if kind == "ids":
        typed = (f'"{each}"' if isinstance(each, str) else str(each) for each in value)
        return _text_field(widget_id, ", ".join(typed), suggestions)
    if meta.slider is None and value is None:
        return _text_field(widget_id, "", suggestions)
    if meta.slider is None:
        return _text_field(widget_id, f"{value:.6g}" if kind == "number" else str(value), suggestions)
    low, high = meta.slider
    if kind == "pair":
        return _optional_pair_field(widget_id, value, speed=(high - low) / 500)
    if kind == "whole":
        return int_slider(widget_id, value, meta, prefix)
    if kind in ("vector", "points"):
        minimum, maximum = meta.within or meta.slider
        changed, numbers = imgui.drag_float3(widget_id, list(value), (high - low) / 1000, minimum, maximum, "%.1f")
        return changed, list(map(_round_float32, numbers))
    changed, number = float_slider(widget_id, value, meta, prefix)
    return changed, _round_float32(number)


def species_field(key: str, scene: Scene) -> tuple[bool, Any]:
    """A dropdown for one species' name, or for a list of names that clicks add to and remove from."""
    value = scene.get(key)
    is_single = isinstance(value, str)
    chosen = [value] if is_single else list(value)
    owner = key.split(".")[-2]
    clicked = None
    if imgui.begin_combo(f"##{key}", ", ".join(chosen) or "none"):
        for name in (*scene.all_species, ALL):
            if name != owner and imgui.selectable(name, name in chosen)[0]:
                clicked = name
        imgui.end_combo()
    if clicked is None or is_single:
        return clicked is not None, clicked
    if clicked in chosen:
        return True, [name for name in chosen if name != clicked]
    return True, [*chosen, clicked]


def _choice_field(
    widget_id: str, declared: Setting, value: str | None, suggestions: Suggestions | None
) -> tuple[bool, Any]:
    unset = [None] if declared.default is None else []
    offered = suggestions() if suggestions else declared.choices
    # Always list the current value, which a reloaded plugin may no longer offer.
    choices = list(dict.fromkeys([*unset, *offered, value]))
    changed, index = imgui.combo(widget_id, choices.index(value), [choice or UNSET_LABEL for choice in choices])
    return changed, choices[index] or []


def _text_field(widget_id: str, text: str, suggestions: Suggestions | None) -> tuple[bool, str]:
    if suggestions:
        picked = _suggestion_dropdown(f"{widget_id}.bundled", text, suggestions)
        imgui.same_line()
        imgui.set_next_item_width(-MARGIN_WIDTH * imgui.get_font_size())
        if picked is not None:
            return True, picked
    return imgui.input_text(widget_id, text, imgui.InputTextFlags_.auto_select_all)


def _suggestion_dropdown(widget_id: str, current: str, suggestions: Suggestions) -> str | None:
    picked = None
    if imgui.begin_combo(widget_id, "", imgui.ComboFlags_.no_preview):
        for suggestion in suggestions():
            if imgui.selectable(suggestion or UNSET_LABEL, suggestion == current)[0]:
                picked = suggestion
        imgui.end_combo()
    return picked


def _optional_pair_field(widget_id: str, value: Pair | None, speed: float) -> tuple[bool, Any]:
    """A checkbox that sets or unsets the pair, and then its two numbers."""
    width = imgui.calc_item_width() - imgui.get_frame_height_with_spacing()
    toggled, _ = imgui.checkbox(f"{widget_id}.is set" if value else widget_id, value is not None)
    if toggled or value is None:
        return toggled, [] if value else [0, 0]
    imgui.same_line()
    imgui.set_next_item_width(width)
    changed, numbers = imgui.drag_float2(widget_id, list(value), speed, format="%.0f")
    return changed, list(map(_round_float32, numbers))


def _round_float32(number: float) -> float:
    """imgui works in single precision, and 0.1 should not come back as 0.10000000149."""
    return float(f"{number:.6g}")
