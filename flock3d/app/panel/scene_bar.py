"""The panel's top row: choosing a scene, undo and redo, opening and saving."""

from functools import cache
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.session import Session
from flock3d.app.panel.file_browser import Browser
from flock3d.app.ui.widgets import button, pointed_out, tooltip
from flock3d.scene.files.storage import bundled_scenes, load_scene


@cache
def _description(name: str) -> str:
    return load_scene(name).description


def top_row(session: Session, file_actions: FileActions, browser: Browser, recent: list[str]) -> None:
    imgui.set_next_item_width(0.52 * imgui.get_content_region_avail().x)
    _picker(session, file_actions, recent)
    history = session.history
    turns = (
        (f"{icons.ICON_FA_ARROW_ROTATE_LEFT}##undo", "Undo {} (Ctrl+Z).", history.done, session.undo),
        (f"{icons.ICON_FA_ARROW_ROTATE_RIGHT}##redo", "Redo {} (Ctrl+Shift+Z).", history.undone, session.redo),
    )
    imgui.same_line()
    with pointed_out(session.lesson_control == "undo"):
        for place, (title, help, steps, act) in enumerate(turns):
            imgui.begin_disabled(not steps)
            pressed = button(
                title, help.format(steps[-1].words if steps else "a change"), of=4 - place, first=not place
            )
            imgui.end_disabled()
            if pressed:
                act()
    if button(
        f"{icons.ICON_FA_FOLDER_OPEN}##open", "Open a scene, a model, tracks or a text (Ctrl+O).", of=2, first=False
    ):
        browser.to_open()
    if button(f"{icons.ICON_FA_FLOPPY_DISK}##save", "Save the settings, or this run as a take (Ctrl+S).", first=False):
        browser.to_save()


def up_axis(session: Session, file_actions: FileActions) -> None:
    changed, z_is_up = imgui.checkbox("z is up in the file", session.scene.tracks.up == "z")
    tooltip("Field data mostly has z for the height, where flock3d has y.")
    if changed:
        file_actions.read_again("z" if z_is_up else "y")


def _picker(session: Session, file_actions: FileActions, recent: list[str]) -> None:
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
