"""Choosing, restoring, opening and saving scenes."""

from functools import cache
from pathlib import Path

from imgui_bundle import imgui

from flock3d.app.file_actions import FileActions
from flock3d.app.panel.widgets import button, tooltip, unquoted
from flock3d.app.session import Session
from flock3d.scene.storage import bundled_scenes, load_scene


@cache
def _description(name: str) -> str:
    return load_scene(name).description


class SceneFiles:
    def __init__(self, session: Session, file_actions: FileActions) -> None:
        self._session, self._file_actions, self._path = session, file_actions, "my-scene.toml"

    def picker(self) -> None:
        session = self._session
        imgui.set_next_item_width(0.7 * imgui.get_content_region_avail().x)
        if imgui.begin_combo("##scene", Path(session.name).name, imgui.ComboFlags_.height_large):
            for name in bundled_scenes():
                if imgui.selectable(name, name == session.name)[0]:
                    self._file_actions.open(name)
                tooltip(_description(name))
            if imgui.is_key_pressed(imgui.Key.escape):
                imgui.close_current_popup()
            imgui.end_combo()
        tooltip(session.scene.description or "Choose a bundled scene.")
        if button("Restore", "Undo every change, and start the scene again as it was opened.", first=False):
            session.restore()

    def up_axis(self) -> None:
        changed, z_is_up = imgui.checkbox("z is up in the file", self._session.scene.tracks.up == "z")
        tooltip("Field data mostly has z for the height, where flock3d has y.")
        if changed:
            self._file_actions.open(self._session.name, "z" if z_is_up else "y")

    def open_and_save(self) -> None:
        imgui.set_next_item_width(-1)
        _, self._path = imgui.input_text("##scene file", self._path)
        tooltip("The path of a file. A plain name is in the working folder.")
        path = unquoted(self._path)
        imgui.begin_disabled(not path)
        if button("Open", "Open this scene, model, tracks or text. Dropping it on the window does the same.", of=3):
            self._file_actions.open(path)
        if button("Save scene", "Save the current settings and camera in this file.", of=2, first=False):
            self._file_actions.save(path)
        if button("Save take", "Save this run with all that you did to it, to replay it exactly.", first=False):
            self._file_actions.save(path, as_take=True)
        imgui.end_disabled()
