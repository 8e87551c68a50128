"""The Birds, World and View tabs, which are lists of collapsible sections."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.analysis.plots import PLOT_SUFFIXES
from flock3d.app.editing import commands
from flock3d.app.editing.camera_presets import is_close_up, is_top_view, toggle_close_up, toggle_top_view
from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.new_items import new_curve
from flock3d.app.editing.session import Session
from flock3d.app.input.placing import Tool
from flock3d.app.input.pointer import Pointer
from flock3d.app.panel.form import Form
from flock3d.app.panel.layout import COUNT_KEYS, MODEL_KEYS, TIME_KEYS, VIEW_TAB, WORLD_TAB, sections_by_tab
from flock3d.app.panel.scripted_events import ScriptedEventList
from flock3d.app.panel.species import SpeciesList
from flock3d.app.panel.status import draw_timings
from flock3d.app.panel.user_rules import draw_user_rules
from flock3d.app.ui.widgets import button, disabled_if, label
from flock3d.core.lookup import get_setting
from flock3d.scene.requirements import inactive_reason
from flock3d.scene.settings import Scene

TOOL_ICONS: dict[Tool, str] = {
    "tree": icons.ICON_FA_TREE,
    "obstacle": icons.ICON_FA_CIRCLE,
    "predator": icons.ICON_FA_CROW,
}


class SectionTabs:
    def __init__(self, form: Form, file_actions: FileActions, pointer: Pointer) -> None:
        self._form = form
        self._file_actions = file_actions
        self._pointer = pointer
        self._scripted_events = ScriptedEventList(form.session)
        self._species = SpeciesList(form)

    def draw(self, tab: str, draw_seconds: float) -> None:
        if tab == WORLD_TAB:
            self._draw_tool_buttons()
        elif tab == VIEW_TAB:
            _draw_projector_buttons(self._form.session)
            _draw_show_all_button(self._form.session)
        for title, keys in sections_by_tab(self._form.session.is_replay)[tab].items():
            if keys == MODEL_KEYS and self._file_actions.reveal_model_settings:
                self._file_actions.reveal_model_settings = False
                imgui.set_next_item_open(True)
                imgui.set_scroll_here_y(0)
            if imgui.collapsing_header(f"{title}##section"):
                self._draw_section(keys)
                imgui.spacing()
        if tab == WORLD_TAB and imgui.collapsing_header("Timed changes"):
            self._scripted_events.draw()
        if tab == VIEW_TAB and imgui.collapsing_header("This computer's speed"):
            draw_timings(self._form.session.runner, draw_seconds)

    def _draw_tool_buttons(self) -> None:
        for index, (tool, icon) in enumerate(TOOL_ICONS.items()):
            text = f"{icon} {tool.capitalize()}"
            help = f"Press this, then click in the picture to place the {tool}."
            is_active = self._pointer.tool == tool
            if button(text, help, active=is_active, remaining=len(TOOL_ICONS) - index, same_line=index > 0):
                self._pointer.tool = None if is_active else tool
        imgui.text_disabled("Click an object to move it or delete it.")

    def _draw_section(self, keys: tuple[str, ...]) -> None:
        form = self._form
        if keys == ("species",):
            self._species.draw()
            return
        if keys == MODEL_KEYS:
            _draw_models(form)
            return
        if "curve" in keys and not form.session.edited_scene.curve.is_drawn:
            _draw_new_curve_button(form.session)
        if keys == TIME_KEYS:
            _draw_seed_row(form)
        for index, key in enumerate(keys):
            declared = get_setting(Scene, key)
            if declared.kind == "table" and index > 0:
                imgui.separator_text(declared.label)
            form.setting(key, exclude=COUNT_KEYS + MODEL_KEYS)
            if key == "predators":
                draw_user_rules(form, "predators.behaviors")
        if "measures" in keys:
            self._draw_save_measures_buttons()

    def _draw_save_measures_buttons(self) -> None:
        if button(
            "Save CSV", "Save the measures so far as a table, in the working folder.", remaining=1 + len(PLOT_SUFFIXES)
        ):
            self._file_actions.saver.save_measures(".csv")
        help = "Save the measures so far as a plot, in the working folder."
        for index, suffix in enumerate(PLOT_SUFFIXES):
            if button(suffix[1:].upper(), help, remaining=len(PLOT_SUFFIXES) - index, same_line=True):
                self._file_actions.saver.save_measures(suffix)


def _draw_projector_buttons(session: Session) -> None:
    scene = session.scene
    is_plain = scene.look.stage == "plain"
    idle_reason = inactive_reason(scene, "look.stage")
    help = idle_reason or "Large dark birds on a light ground, for a projector."
    with disabled_if(bool(idle_reason)):
        if button(f"{icons.ICON_FA_CHALKBOARD} Plain", help, active=is_plain, remaining=2):
            original = session.opened_scene.look.stage
            scenic_stage = "meadow" if original == "plain" else original
            session.change({"look.stage": scenic_stage if is_plain else "plain"})
    help = "Look straight down, or go back to the scene's own view."
    if button(f"{icons.ICON_FA_ARROWS_DOWN_TO_LINE} From above", help, active=is_top_view(scene), same_line=True):
        toggle_top_view(session)


def _draw_show_all_button(session: Session) -> None:
    if session.scene.look.hidden and button(f"{icons.ICON_FA_EYE} Show all hidden", "Show every one again."):
        session.change({"look.hidden": []})


def _draw_models(form: Form) -> None:
    help = "Follow one bird from the side, to check that it flies beak first and the right way up."
    if button("Close-up", help, active=is_close_up(form.session.scene)):
        toggle_close_up(form.session)
    for title, key in zip(("birds", "predators"), MODEL_KEYS, strict=True):
        imgui.separator_text(title)
        form.setting(key)


def _draw_new_curve_button(session: Session) -> None:
    if button("Draw a curve", "Add a loop for the flock to follow. Drag its points in the picture."):
        curve = {"weight": 1, "closed": True, "points": new_curve(session.edited_scene)}
        session.edit({"curve": curve, "look.guides": session.scene.look.guides or None})


def _draw_seed_row(form: Form) -> None:
    label("seed", get_setting(Scene, "seed").help)
    imgui.set_next_item_width(imgui.get_content_region_avail().x / 2)
    form.widget("seed")
    if button("New seed", "Restart with a new random seed.", same_line=True):
        commands.restart_with_seed(form.session)
