"""The panel's top row: the gallery, undo and redo, open and save."""

from pathlib import Path

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing.session import Session
from flock3d.app.panel.file_browser import FileBrowser
from flock3d.app.panel.scene_gallery import SceneGallery
from flock3d.app.ui.widgets import button, disabled_if, elide, highlight_last_item, highlighted_if, tooltip


def draw_scene_bar(session: Session, gallery: SceneGallery, browser: FileBrowser) -> None:
    width = 0.52 * imgui.get_content_region_avail().x
    name = elide(f"Scene: {Path(session.name).name.replace('#', '')}", width - 2.5 * imgui.get_font_size())
    if imgui.button(f"{icons.ICON_FA_IMAGES}  {name}###scenes", ImVec2(width, 0)):
        gallery.open()
    tooltip("Choose another scene, from a gallery.")
    if session.lesson_control == "scenes":
        highlight_last_item()
    imgui.same_line()
    with highlighted_if(session.lesson_control == "undo"):
        _draw_undo_buttons(session)
    help = "Open a scene, a model, tracks, a text or a rule (Ctrl+O)."
    if button(f"{icons.ICON_FA_FOLDER_OPEN}##open", help, remaining=2, same_line=True):
        browser.ask_to_open()
    help = "Save the settings, or an exact replay (Ctrl+S)."
    if button(f"{icons.ICON_FA_FLOPPY_DISK}##save", help, same_line=True):
        browser.ask_to_save()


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
