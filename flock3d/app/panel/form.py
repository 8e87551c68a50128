"""Widgets made from the settings' declarations."""

from typing import Any

from imgui_bundle import imgui

from flock3d.app.panel.widgets import button, label, tooltip, unquoted
from flock3d.app.session import Session
from flock3d.formats.models import bundled_models, is_bundled
from flock3d.scene.declaration import Setting, declarations, declared_at
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.sim.perception import perceives_by

TYPING_HINT = " Ctrl+click to type "


class Form:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.held: str | None = None  # the key of the widget that is being dragged
        self._typed: dict[str, Any] = {}

    def row(self, key: str) -> None:
        declared = declared_at(Scene, key)
        # Three numbers leave no room for their unit.
        unit = f" ({declared.hints.unit})" if declared.kind == "vector" else ""
        imgui.begin_disabled(not _applies(self.session.tuned, key))
        label(declared.label + unit, declared.help)
        self.widget(key)
        imgui.end_disabled()

    def widget(self, key: str) -> None:
        if (value := self.edited(key)) is None:
            return
        if key == "perching.stop_mode" and self.session.tuned is self.session.scene:
            self.session.toggle_stop_mode()
        else:
            self.session.tune(_with_what_must_follow(self.session.tuned, key, value))

    def edited(self, key: str) -> Any:
        """Draw a setting's widget, and return its new value or None.

        A typed value counts only once it is finished: on the way to 500 birds there must not be 5.
        """
        declared = declared_at(Scene, key)
        is_letter_count = key == "flock.count" and self.session.tuned.text.file
        shown = len(self.session.runner.latest.birds) if is_letter_count else self.session.tuned.get(key)
        changed, value = _widget(f"##{key}", declared, shown)
        typing = imgui.get_io().want_text_input and imgui.is_item_active()
        self.held = key if imgui.is_item_active() else self.held
        finished = imgui.is_item_deactivated()
        # A path is longer than its field, which hides the file's name.
        in_full = f"\n{shown}" if declared.kind == "text" and shown else ""
        tooltip(declared.help + (f"{TYPING_HINT}{declared.allowed}." if declared.hints.slider else in_full))
        if changed and not typing:
            self._typed.pop(key, None)
            return value
        if changed:
            self._typed[key] = value
        return self._typed.pop(key, None) if finished else None

    def table(self, key: str, without: tuple[str, ...] = ()) -> None:
        """Every setting of a table, and of the tables within it."""
        for name, declared in declarations(declared_at(Scene, key).section).items():
            inner = f"{key}.{name}"
            if not declared.hints.in_panel or inner in without:
                continue
            if declared.kind == "table":
                self.table(inner, without)
            elif declared.kind == "points":
                self.points(inner)
            else:
                self.row(inner)

    def points(self, key: str) -> None:
        """A list of points, which grows and shrinks at its end."""
        declared, points = declared_at(Scene, key), self.session.tuned.get(key)
        noun = declared.label.removesuffix("s")
        for index in range(len(points)):
            label(f"{noun} {index + 1} ({declared.hints.unit})", declared.help)
            self.widget(f"{key}.{index}")
        if button(f"Add {noun}", declared.help, of=2):
            self.session.tune({key: [*points, self.session.runner.frame.world.box.center[:, 0]]})
        if button(f"Remove last##{key}", declared.help, first=False):
            self.session.tune({key: points[:-1]})

    def tables(self, key: str) -> None:
        """A list of tables, with buttons to add and remove them."""
        noun = key.removesuffix("s")
        for index in range(len(self.session.tuned.get(key))):
            imgui.separator_text(f"{noun} {index + 1}")
            is_sphere = getattr(self.session.tuned.get(key)[index], "shape", None) == "sphere"
            self.table(f"{key}.{index}", without=(f"{key}.{index}.height",) * is_sphere)
            if button(f"Remove##{key}{index}", f"Remove this {noun}."):
                self.session.remove(key, index)
                return
        if button(f"Add {noun}", declared_at(Scene, key).help):
            self.session.add(key)


def _applies(scene: Scene, key: str) -> bool:
    """Whether a setting has any effect under the others."""
    mode = perceives_by(scene)
    return {
        "flock.count": not scene.text.file,
        "cohesion.radius": mode == "radius" and not scene.cohesion.whole_flock,
        "alignment.radius": mode == "radius",
        "cohesion.whole_flock": not scene.flock.is_zonal,
        "perception.neighbors": not scene.flock.is_zonal,
        "perception.nearest": mode == "nearest",
        "perception.wanted": mode == "adaptive",
        "perception.max_radius": mode == "adaptive",
        **{f"camera.chase_{name}": scene.camera.mode in ("chase", "predator") for name in ("distance", "yaw", "pitch")},
        **{f"{table}.model.flap": not is_bundled(scene.get(table).model) for table in ("flock", "predators")},
        "camera.scripted": bool(scene.camera.keyframes),
        "text.size": bool(scene.text.file),
    }.get(key, True)


def _widget(name: str, declared: Setting, value: Any) -> tuple[bool, Any]:
    hints, kind = declared.hints, declared.kind
    if kind == "switch":
        return imgui.checkbox(name, value)
    if kind == "choice":
        changed, index = imgui.combo(name, declared.choices.index(value), list(declared.choices))
        return changed, declared.choices[index]
    if hints.slider is None:
        return _text(
            name,
            f"{value:.6g}" if kind == "number" else str(value),
            list(bundled_models()) if name.endswith("model.path") else [],
        )
    low, high = hints.slider
    flags = imgui.SliderFlags_.logarithmic if hints.logarithmic else 0
    if kind == "whole":
        return imgui.slider_int(name, value, int(low), int(high), flags=flags)
    text = f"%.{2 if high <= 5 else 1 if high <= 100 else 0}f {hints.unit}".rstrip()
    # The widgets work in single precision, and 0.1 should not come back as 0.10000000149.
    if kind in ("vector", "points"):
        least, most = hints.within or hints.slider
        changed, numbers = imgui.drag_float3(name, list(value), (high - low) / 1000, least, most, "%.1f")
        return changed, [float(f"{number:.6g}") for number in numbers]
    changed, number = imgui.slider_float(name, value, low, high, text, flags)
    return changed, float(f"{number:.6g}")


def _text(name: str, text: str, suggestions: list[str]) -> tuple[bool, str]:
    if suggestions:
        picked = None
        if imgui.begin_combo(f"{name}.bundled", "", imgui.ComboFlags_.no_preview):
            picked = next((each for each in suggestions if imgui.selectable(each, each == text)[0]), None)
            imgui.end_combo()
        imgui.same_line()
        imgui.set_next_item_width(-1)
        if picked:
            return True, picked
    return imgui.input_text(name, text, imgui.InputTextFlags_.auto_select_all)


def _with_what_must_follow(scene: Scene, key: str, value: Any) -> Changes:
    """So that no single control leads to settings that do not go together."""
    table, _, name = key.rpartition(".")
    if key in ("flock.min_speed", "flock.max_speed"):
        other, pick = ("flock.max_speed", max) if name == "min_speed" else ("flock.min_speed", min)
        return {key: value, other: pick(value, scene.get(other))}
    if table.endswith(".model") and name == "path":
        return {key: unquoted(value), f"{table}.forward": "+z", f"{table}.up": "+y"}
    if table.endswith(".model") and name in ("forward", "up"):
        other = f"{table}.{'up' if name == 'forward' else 'forward'}"
        return {key: value, other: scene.get(key if scene.get(other)[1] == value[1] else other)}
    return {key: unquoted(value) if key == "text.file" else value}
