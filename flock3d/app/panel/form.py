"""Rows and tables of settings, generated from their declarations and bound to the session."""

from collections.abc import Collection
from typing import Any

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing import commands
from flock3d.app.editing.session import Session
from flock3d.app.panel.fields import MARGIN_WIDTH, Suggestions, field, species_field
from flock3d.app.panel.linked_settings import changes_for_edit
from flock3d.app.ui.widgets import button, disabled_if, highlight_last_item, label, tooltip
from flock3d.core.declarations import declarations
from flock3d.core.errors import Flock3DError
from flock3d.core.lookup import change_scope, get_setting
from flock3d.io.tracks.player import Replay
from flock3d.scene.creatures import bundled_models, clip_names
from flock3d.scene.events.schedule import is_command
from flock3d.scene.labels import describe_change, singular
from flock3d.scene.requirements import inactive_reason
from flock3d.scene.settings import Scene
from flock3d.scene.vocabulary import Vocabulary, vocabulary_of


class Form:
    """Each method draws the setting or table at a dotted key, and applies the user's edits to the session."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.active_key: str | None = None  # of the widget that is held; the panel clears it each frame
        self._uncommitted: dict[str, Any] = {}  # values that are still being typed or dragged, by key

    def has(self, key: str) -> bool:
        return _get_or_none(self.session.edited_scene, key) is not None

    def setting(self, key: str, exclude: Collection[str] = ()) -> None:
        """A setting of any kind, unless it is excluded, not meant for the panel, or has a list of its own there."""
        declared = get_setting(Scene, key)
        if not declared.meta.in_panel or key in exclude or declared.kind == "named":
            return
        if declared.kind == "table":
            self.table(key, exclude)
        elif declared.kind == "tables":
            self._table_list(key)
        elif declared.kind == "points":
            self._point_list(key)
        else:
            self.row(key)

    def table(self, key: str, exclude: Collection[str] = ()) -> None:
        """Every setting of a table, and of the tables within it."""
        for name in declarations(get_setting(Scene, key).section):
            self.setting(f"{key}.{name}", exclude)

    def item(self, key: str) -> None:
        """What a gizmo stands for: a table, or one point of a list."""
        if get_setting(Scene, key).kind == "points":
            self.control(key)
            return
        is_sphere = getattr(self.session.edited_scene.get(key), "shape", None) == "sphere"
        self.table(key, exclude=[f"{key}.height"] if is_sphere else [])

    def row(self, key: str) -> None:
        """A label and a control."""
        declared = get_setting(Scene, key)
        text = declared.label
        if declared.kind in ("pair", "vector") and declared.meta.unit:  # their fields have no room for a unit
            text += f" ({declared.meta.unit})"
        label(text, declared.help)
        self.control(key)

    def control(self, key: str, prefix: str = "", share: float = 1.0) -> None:
        """A widget, and then an icon that says why it has no effect, or a button that resets it.

        Together they take a `share` of the rest of the row.
        """
        scene = self.session.edited_scene
        margin = MARGIN_WIDTH * imgui.get_font_size()
        width = share * imgui.get_content_region_avail().x
        icon_x = imgui.get_cursor_pos_x() + width - 0.85 * margin
        idle_reason = inactive_reason(scene, key)
        imgui.set_next_item_width(max(width - margin, 1))
        with disabled_if(bool(idle_reason)):
            self.widget(key, prefix, idle_reason)

        if idle_reason:
            imgui.same_line(icon_x)
            imgui.text_disabled(icons.ICON_FA_CIRCLE_INFO)
            tooltip(idle_reason)
            return
        original = _get_or_none(self.session.opened_scene, key)
        current = _get_or_none(self.session.edited_scene, key)
        if original is not None and original != current and not is_command(key):
            imgui.same_line(icon_x)
            self._reset_button(key, original)

    def widget(self, key: str, prefix: str = "", idle_reason: str = "") -> None:
        """The bare widget. A slider shows `prefix` before its number."""
        session = self.session
        declared = get_setting(Scene, key)
        shown = self._shown_value(key)
        if declared.kind == "names" or key == "measures.species":
            changed, value = species_field(key, session.edited_scene)
        else:
            changed, value = field(f"##{key}", declared, shown, prefix, _suggestions(session, key))
        if key == session.lesson_control:
            highlight_last_item()
        if imgui.is_item_active():
            self.active_key = key
        committed = self._committed_value(key, changed, value)
        if imgui.is_item_hovered(imgui.HoveredFlags_.allow_when_disabled):
            tooltip(_help_text(key, shown, idle_reason, vocabulary_of(session.scene)))
        if committed is not None:
            self._apply(key, committed)

    def _shown_value(self, key: str) -> Any:
        session = self.session
        value: Any
        if key == "flock.count" and session.edited_scene.text.file:  # the text decides the count
            value = len(session.runner.latest.birds)
        elif key.endswith(".starts_at") and session.edited_scene.get(key) is None:
            value = session.edited_scene.shot.start
        else:
            value = session.edited_scene.get(key)
        if session.scripting_ease is not None and get_setting(Scene, key).meta.slider:
            return self._uncommitted.get(key, value)
        return value

    def _committed_value(self, key: str, changed: bool, value: Any) -> Any:
        """The last widget's new value, or None if it has none yet.

        Typing commits only when it ends, so that 500 birds are not first 5. While edits become scripted events, a drag
        does too, so that it makes one event.
        """
        is_deferred = imgui.get_io().want_text_input or self.session.scripting_ease is not None
        if changed and not (is_deferred and imgui.is_item_active()):
            self._uncommitted.pop(key, None)
            return value
        if changed:
            self._uncommitted[key] = value
        return self._uncommitted.pop(key, None) if imgui.is_item_deactivated() else None

    def _apply(self, key: str, value: Any) -> None:
        session = self.session
        if key == "perching.stop_mode" and session.edited_scene is session.scene:
            commands.toggle_stop_mode(session)
        elif key == "seed":
            commands.restart_with_seed(session, value)
        else:
            session.edit(changes_for_edit(session.edited_scene, key, value), scriptable=True)

    def _reset_button(self, key: str, original: object) -> None:
        imgui.push_style_color(imgui.Col_.button, 0)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, imgui.get_style().frame_padding.y))
        if imgui.button(f"{icons.ICON_FA_ROTATE_LEFT}##reset {key}"):
            self._apply(key, original)
        imgui.pop_style_var()
        imgui.pop_style_color()
        tooltip(f"Reset to the scene's {describe_change(key, original)}.")

    def _point_list(self, key: str) -> None:
        """A list of points, which grows and shrinks at its end."""
        session = self.session
        declared = get_setting(Scene, key)
        points = session.edited_scene.get(key)
        noun = singular(declared.label)
        for index in range(len(points)):
            label(f"{noun} {index + 1} ({declared.meta.unit})", declared.help)
            self.widget(f"{key}.{index}")
        if button(f"Add {noun}", declared.help, remaining=2):
            center = session.runner.frame.world.box.center[:, 0]
            new_point = (center + points[-1]) / 2 + (4, 0, 0) if points else center
            session.edit({key: [*points, new_point]})
        if button(f"Remove last##{key}", declared.help, same_line=True):
            session.edit({key: points[:-1]})

    def _table_list(self, key: str) -> None:
        noun = singular(key)
        for index in range(len(self.session.edited_scene.get(key))):
            imgui.separator_text(f"{noun} {index + 1}")
            self.item(f"{key}.{index}")
            if button(f"Remove##{key}{index}", f"Remove this {noun}."):
                commands.remove_item(self.session, key, index)
                return
        if button(f"Add {noun}", get_setting(Scene, key).help):
            commands.add_item(self.session, key)


def _get_or_none(scene: Scene, key: str) -> Any:
    """A setting's value, or None if the scene lacks its list item or species."""
    try:
        return scene.get(key)
    except Flock3DError:
        return None


def _help_text(key: str, value: object, idle_reason: str, vocabulary: Vocabulary) -> str:
    declared = get_setting(Scene, key)
    text = vocabulary.say(declared.help)
    if idle_reason:
        return f"{idle_reason}\n{text}"
    if change_scope(Scene, key) == "restart" and key != "seed":  # a new seed restarts by itself
        text += " It takes effect at the next restart (R)."
    if declared.meta.slider:
        text += f" Ctrl+click to type {declared.allowed}."
    elif declared.kind == "text" and value:  # a path is often longer than its field
        text += f"\n{value}"
    return text


def _suggestions(session: Session, key: str) -> Suggestions | None:
    """The values to offer beside a text field, or in place of a choice's full list."""
    scene = session.edited_scene
    if key == "engine" and not session.has_gpu:
        return lambda: [engine for engine in get_setting(Scene, key).choices if engine != "gpu"]
    player = session.runner.timeline
    if key == "look.color_by" and isinstance(player, Replay):
        return lambda: list(player.colorings)
    if ".model.clips." in key:
        model_key = key.rsplit(".", 2)[0]
        return lambda: ["", *clip_names(scene.get(model_key))]
    if key.endswith("model.path"):
        return lambda: list(bundled_models())
    return None
