"""The panel's top row: the list of scenes, undo and redo, open and save."""

from functools import cache
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.session import Session
from flock3d.app.panel.file_browser import FileBrowser
from flock3d.app.ui.widgets import button, disabled_if, highlighted_if, tooltip
from flock3d.scene.files.storage import bundled_scenes, load_scene


def draw_scene_bar(session: Session, file_actions: FileActions, browser: FileBrowser, recent: list[str]) -> None:
    imgui.set_next_item_width(0.52 * imgui.get_content_region_avail().x)
    _draw_scene_list(session, file_actions, recent)
    imgui.same_line()
    with highlighted_if(session.lesson_control == "undo"):
        _draw_undo_buttons(session)
    help = "Open a scene, a model, tracks or a text (Ctrl+O)."
    if button(f"{icons.ICON_FA_FOLDER_OPEN}##open", help, remaining=2, same_line=True):
        browser.ask_to_open()
    help = "Save the settings, or this run as a take (Ctrl+S)."
    if button(f"{icons.ICON_FA_FLOPPY_DISK}##save", help, same_line=True):
        browser.ask_to_save()


def _draw_scene_list(session: Session, file_actions: FileActions, recent: list[str]) -> None:
    if imgui.begin_combo("##scene", Path(session.name).name, imgui.ComboFlags_.height_largest):
        for name in bundled_scenes():
            if imgui.selectable(name, name == session.name)[0]:
                file_actions.open(name)
            tooltip(_description(name))
        if recent:
            imgui.separator_text("recent")
        for index, path in enumerate(recent):
            if imgui.selectable(f"{Path(path).name}##recent {index}", path == session.name)[0]:
                file_actions.open(path)
            tooltip(path)
        if imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_combo()
    tooltip(session.scene.description or "Choose a bundled scene.")


def _draw_undo_buttons(session: Session) -> None:
    history = session.history
    buttons = (
        (f"{icons.ICON_FA_ARROW_ROTATE_LEFT}##undo", "Undo {} (Ctrl+Z).", history.undo_stack, session.undo),
        (f"{icons.ICON_FA_ARROW_ROTATE_RIGHT}##redo", "Redo {} (Ctrl+Shift+Z).", history.redo_stack, session.redo),
    )
    for index, (text, help_template, stack, action) in enumerate(buttons):
        help = help_template.format(stack[-1].label if stack else "a change")
        with disabled_if(not stack):
            if button(text, help, remaining=4 - index, same_line=index > 0):
                action()


@cache
def _description(bundled_scene: str) -> str:
    return load_scene(bundled_scene).description
