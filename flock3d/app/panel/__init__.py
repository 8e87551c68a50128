"""The panel at the left of the window."""

from imgui_bundle import ImVec2, imgui

from flock3d.app.panel.everyday import everyday_controls, presets
from flock3d.app.panel.form import Form
from flock3d.app.panel.scene_files import SceneFiles
from flock3d.app.panel.sections import sections
from flock3d.app.panel.transport import notice, status, transport
from flock3d.app.panel.widgets import FIXED
from flock3d.app.session import Session
from flock3d.sim.frame import Frame

WIDTH = 21.5  # font sizes


class Panel:
    def __init__(self, session: Session) -> None:
        self._session, self._form, self._files = session, Form(session), SceneFiles(session)
        self._notice_height = 0.0

    @property
    def width(self) -> float:
        return round(min(WIDTH * imgui.get_font_size(), 0.6 * imgui.get_io().display_size.x))

    def draw(self, frame: Frame) -> None:
        imgui.set_next_window_pos(ImVec2(0, 0))
        imgui.set_next_window_size(ImVec2(self.width, imgui.get_io().display_size.y))
        imgui.begin("panel", flags=FIXED)
        self._files.picker()
        transport(self._session)
        status(frame)
        # The notice goes below the settings, so that it never moves a slider out from under the pointer.
        imgui.begin_child("settings", ImVec2(0, -self._notice_height), window_flags=imgui.WindowFlags_.no_background)
        presets(self._session)
        everyday_controls(self._form)
        sections(self._form, self._files)
        imgui.end_child()
        top = imgui.get_cursor_pos_y()
        notice(self._session.notices)
        self._notice_height = imgui.get_cursor_pos_y() - top
        imgui.end()
