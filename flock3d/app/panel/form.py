"""Widgets made from the settings' declarations."""

from collections.abc import Callable
from typing import Any

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing.new_items import another_model
from flock3d.app.editing.session import Session
from flock3d.app.ui.sliders import number_slider, whole_slider
from flock3d.app.ui.widgets import button, label, outline, tooltip, unquoted
from flock3d.behaviors.guidance.formation import KINDS
from flock3d.core.declarations import Pair, Setting, change_of, declarations, declared_at, find_setting
from flock3d.core.errors import Flock3DError
from flock3d.scene.creatures import bundled_models, clip_names
from flock3d.scene.effects import why_idle
from flock3d.scene.events.schedule import is_command
from flock3d.scene.keys import Changes
from flock3d.scene.labels import in_words, singular
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import ALL
from flock3d.scene.settings.species import species_of
from flock3d.scene.world.sun import sun_of

UNSET = "(not set)"
TYPING_HINT = " Ctrl+click to type "
MARK_WIDTH = 1.3  # font sizes


class Form:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.held: str | None = None  # the key of the widget that is being dragged
        self._typed: dict[str, Any] = {}

    def has(self, key: str) -> bool:
        return _value(self.session.tuned, key) is not None

    def row(self, key: str) -> None:
        declared = declared_at(Scene, key)
        # Three numbers leave no room for their unit.
        unit = f" ({declared.hints.unit})" if declared.kind in ("pair", "vector") and declared.hints.unit else ""
        label(declared.label + unit, declared.help)
        self.slot(key)

    def slot(self, key: str, word: str = "") -> None:
        """A widget over the rest of the row. A mark after it puts the setting back, or says why it is idle."""
        session, width = self.session, MARK_WIDTH * imgui.get_font_size()
        right, reason = imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x, why_idle(session.tuned, key)
        imgui.set_next_item_width(-width)
        imgui.begin_disabled(bool(reason))
        self.widget(key, word, reason)
        imgui.end_disabled()
        usual = _value(session.opened, key)
        if not reason and (usual is None or usual == _value(session.tuned, key) or is_command(key)):
            return
        imgui.same_line(right - 0.85 * width)
        if reason:
            imgui.text_disabled(icons.ICON_FA_CIRCLE_INFO)
            tooltip(reason)
            return
        imgui.push_style_color(imgui.Col_.button, 0)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, imgui.get_style().frame_padding.y))
        if imgui.button(f"{icons.ICON_FA_ROTATE_LEFT}##back {key}"):
            self._change(key, usual)
        imgui.pop_style_var()
        imgui.pop_style_color()
        tooltip(f"Back to the scene's {in_words(key, usual)}.")

    def widget(self, key: str, word: str = "", reason: str = "") -> None:
        if (value := self.edited(key, word, reason)) is not None:
            self._change(key, value)

    def _change(self, key: str, value: Any) -> None:
        if key == "perching.stop_mode" and self.session.tuned is self.session.scene:
            self.session.toggle_stop_mode()
        elif key == "seed":
            self.session.restart_with_seed(value)
        else:
            self.session.tune(_with_what_must_follow(self.session.tuned, key, value), may_be_a_cue=True)

    def edited(self, key: str, word: str = "", reason: str = "") -> Any:
        """Draw a setting's widget, and return its new value or None.

        A slider has the `word` before its number, and the `reason` why it is idle goes in the tooltip.
        A typed value counts only once it is finished: on the way to 500 birds there must not be 5.
        """
        declared = declared_at(Scene, key)
        is_letter_count = key == "flock.count" and self.session.tuned.text.file
        shown = len(self.session.runner.latest.birds) if is_letter_count else self.session.tuned.get(key)
        makes_cues = self.session.cues_over is not None  # one for a drag, and not one for each move of it
        shown = self._typed.get(key, shown) if makes_cues and declared.hints.slider else shown
        if declared.kind == "names" or key == "measures.species":
            changed, value = _species_picker(key, self.session.tuned)
        else:
            changed, value = _widget(f"##{key}", declared, shown, word, _suggestions(self.session, key))
        if key == self.session.lesson_control:
            outline()
        typing = (imgui.get_io().want_text_input or makes_cues) and imgui.is_item_active()
        self.held = key if imgui.is_item_active() else self.held
        finished = imgui.is_item_deactivated()
        # A path is longer than its field, which hides the file's name.
        in_full = f"\n{shown}" if declared.kind == "text" and shown else ""
        waits = " It takes effect at the next restart (R)." * (change_of(Scene, key) == "restart" and key != "seed")
        how = f"{TYPING_HINT}{declared.allowed}." if declared.hints.slider else in_full
        tooltip(f"{reason}\n{declared.help}" if reason else declared.help + waits + how)
        if changed and not typing:
            self._typed.pop(key, None)
            return value
        if changed:
            self._typed[key] = value
        return self._typed.pop(key, None) if finished else None

    def setting(self, key: str, without: tuple[str, ...] = ()) -> None:
        """Of whatever kind it is."""
        declared = declared_at(Scene, key)
        if not declared.hints.in_panel or key in without:
            return
        if declared.kind == "table":
            self.table(key, without)
        else:
            {"tables": self.tables, "points": self.points}.get(declared.kind, self.row)(key)

    def table(self, key: str, without: tuple[str, ...] = ()) -> None:
        """Every setting of a table, and of the tables within it."""
        for name in declarations(declared_at(Scene, key).section):
            self.setting(f"{key}.{name}", without)

    def item(self, key: str) -> None:
        """The table of one thing in the world, or one of a list of points."""
        if declared_at(Scene, key).kind == "points":
            self.slot(key)
            return
        is_sphere = getattr(self.session.tuned.get(key), "shape", None) == "sphere"
        self.table(key, without=(f"{key}.height",) * is_sphere)

    def points(self, key: str) -> None:
        """A list of points, which grows and shrinks at its end."""
        declared, points = declared_at(Scene, key), self.session.tuned.get(key)
        noun = singular(declared.label)
        for index in range(len(points)):
            label(f"{noun} {index + 1} ({declared.hints.unit})", declared.help)
            self.widget(f"{key}.{index}")
        if button(f"Add {noun}", declared.help, of=2):
            middle = self.session.runner.frame.world.box.center[:, 0]
            self.session.tune({key: [*points, (middle + points[-1]) / 2 + (4, 0, 0) if points else middle]})
        if button(f"Remove last##{key}", declared.help, first=False):
            self.session.tune({key: points[:-1]})

    def tables(self, key: str) -> None:
        """A list of tables, with buttons to add and remove them."""
        noun = singular(key)
        for index in range(len(self.session.tuned.get(key))):
            imgui.separator_text(f"{noun} {index + 1}")
            self.item(f"{key}.{index}")
            if button(f"Remove##{key}{index}", f"Remove this {noun}."):
                self.session.remove(key, index)
                return
        if button(f"Add {noun}", declared_at(Scene, key).help):
            self.session.add(key)


def _value(scene: Scene, key: str) -> Any:
    """None if the scene has no such tree or species."""
    try:
        return scene.get(key)
    except Flock3DError:
        return None


def _suggestions(session: Session, key: str) -> Callable[[], list[str]] | None:
    """What a text may be picked from, or those of a choice that are offered."""
    scene = session.tuned
    if key == "engine" and not session.has_gpu:
        return lambda: [each for each in declared_at(Scene, key).choices if each != "gpu"]
    if ".model.clips." in key:
        return lambda: ["", *clip_names(scene.get(key.rsplit(".", 2)[0]))]
    return (lambda: list(bundled_models())) if key.endswith("model.path") else None


def _widget(
    name: str, declared: Setting, value: Any, word: str, suggestions: Callable[[], list[str]] | None
) -> tuple[bool, Any]:
    hints, kind = declared.hints, declared.kind
    if hints.is_command:
        return imgui.button(f"Now{name}", ImVec2(imgui.calc_item_width(), 0)), True
    if kind == "switch":
        return imgui.checkbox(name, value)
    if kind == "choice":
        # A plugin may have lost the state that is shown.
        choices = list(
            dict.fromkeys(
                [None] * (declared.default is None) + [*(suggestions() if suggestions else declared.choices), value]
            )
        )
        changed, index = imgui.combo(name, choices.index(value), [each or UNSET for each in choices])
        return changed, choices[index] or []
    if kind == "text" and isinstance(value, tuple):
        return _text(name, ", ".join(value), suggestions)
    if hints.slider is None:
        return _text(name, f"{value:.6g}" if kind == "number" else str(value), suggestions)
    low, high = hints.slider
    if kind == "pair":
        return _pair(name, value, (high - low) / 500)
    if kind == "whole":
        return whole_slider(name, value, hints, word)
    # The widgets work in single precision, and 0.1 should not come back as 0.10000000149.
    if kind in ("vector", "points"):
        least, most = hints.within or hints.slider
        changed, numbers = imgui.drag_float3(name, list(value), (high - low) / 1000, least, most, "%.1f")
        return changed, [float(f"{number:.6g}") for number in numbers]
    changed, number = number_slider(name, value, hints, word)
    return changed, float(f"{number:.6g}")


def _pair(name: str, value: Pair | None, pace: float) -> tuple[bool, Any]:
    """With a box that sets it, or unsets it."""
    width = imgui.calc_item_width() - imgui.get_frame_height_with_spacing()
    toggled, _ = imgui.checkbox(f"{name}.is set" if value else name, value is not None)
    if toggled or value is None:
        return toggled, [] if value else [0, 0]
    imgui.same_line()
    imgui.set_next_item_width(width)
    changed, numbers = imgui.drag_float2(name, list(value), pace, format="%.0f")
    return changed, [float(f"{number:.6g}") for number in numbers]


def _species_picker(key: str, scene: Scene) -> tuple[bool, Any]:
    """For one name, or for a list of them."""
    value = scene.get(key)
    chosen, clicked = [value] if isinstance(value, str) else value, None
    owner = key.split(".")[-2]
    if imgui.begin_combo(f"##{key}", ", ".join(chosen) or "none"):
        for name in (*species_of(scene), ALL):
            if name != owner and imgui.selectable(name, name in chosen)[0]:
                clicked = name
        imgui.end_combo()
    if clicked is None or isinstance(value, str):
        return clicked is not None, clicked
    return True, [name for name in chosen if name != clicked] + [clicked] * (clicked not in chosen)


def _text(name: str, text: str, suggestions: Callable[[], list[str]] | None) -> tuple[bool, str]:
    if suggestions:
        picked = None
        if imgui.begin_combo(f"{name}.bundled", "", imgui.ComboFlags_.no_preview):
            picked = next((each for each in suggestions() if imgui.selectable(each or UNSET, each == text)[0]), None)
            imgui.end_combo()
        imgui.same_line()
        imgui.set_next_item_width(-MARK_WIDTH * imgui.get_font_size())
        if picked is not None:
            return True, picked
    return imgui.input_text(name, text, imgui.InputTextFlags_.auto_select_all)


def _with_what_must_follow(scene: Scene, key: str, value: Any) -> Changes:
    """So that no single control leads to settings that do not go together."""
    table, _, name = key.rpartition(".")
    if name in ("min_speed", "max_speed") and find_setting(Scene, f"{table}.min_speed"):
        other, pick = (f"{table}.max_speed", max) if name == "min_speed" else (f"{table}.min_speed", min)
        return {key: value, other: pick(value, scene.get(other))}
    if table.endswith(".model") and name == "path":
        return another_model(table, unquoted(value))
    if table.endswith(".model") and name in ("forward", "up"):
        other = f"{table}.{'up' if name == 'forward' else 'forward'}"
        return {key: value, other: scene.get(key if scene.get(other)[1] == value[1] else other)}
    if table.endswith("formation") and name in KINDS and value.strip():
        weight = {f"{table}.weight": scene.get(f"{table}.weight") or 1} if not scene.get(table).figure else {}
        return {f"{table}.{kind}": "" for kind in KINDS} | weight | {key: value if name == "text" else unquoted(value)}
    if key == "camera.file":
        return {key: unquoted(value), "camera.mode": "free", "camera.scripted": True}
    if key == "look.sun" and value:
        azimuth, elevation = value if scene.look.sun else sun_of(scene)  # it starts where the hour had it
        return {key: [round(azimuth % 360, 1), round(min(max(elevation, -90), 90), 1)]}
    return {key: unquoted(value) if declared_at(Scene, key).hints.is_path else value}
