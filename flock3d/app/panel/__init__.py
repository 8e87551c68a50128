"""The panel at the left of the window."""

from imgui_bundle import ImVec2, imgui

from flock3d.app.file_actions import FileActions
from flock3d.app.panel.everyday import everyday_controls, presets
from flock3d.app.panel.experiments import switches
from flock3d.app.panel.form import Form
from flock3d.app.panel.inspector import inspector
from flock3d.app.panel.rules import rules
from flock3d.app.panel.scene_files import SceneFiles
from flock3d.app.panel.sections import sections
from flock3d.app.panel.species import SpeciesList
from flock3d.app.panel.timeline import CueList, scrubber
from flock3d.app.panel.toolbar import Chrome, toolbar
from flock3d.app.panel.transport import notice, speeds, status, transport
from flock3d.app.panel.widgets import FIXED, NO_KEYS
from flock3d.app.session import Session
from flock3d.sim.frame import Frame, sides

WIDTH = 21.5  # font sizes


class Panel:
    def __init__(self, session: Session, file_actions: FileActions, chrome: Chrome) -> None:
        self._session, self._file_actions, self._chrome = session, file_actions, chrome
        self._form, self._files = Form(session), SceneFiles(session, file_actions)
        self._species = SpeciesList(self._form)
        self.width, self._footer_height = 0, 0.0
        self._cues, self._settings_height, self._was_at_end = CueList(), 0.0, False
        self.draw_time = 0.0  # s
        self.leaves_pointer = True  # it is not over the panel, and did not go down there

    @property
    def dragged_radius(self) -> str | None:
        """The key of the radius round a bird whose slider is held."""
        key = self._form.held
        return (
            key if key and key.endswith("radius") and not {"obstacles", "roost", "scare"} & {*key.split(".")} else None
        )

    def draw(self, frame: Frame, bottom: float) -> None:
        """The picture reaches down to `bottom`."""
        io, self._form.held = imgui.get_io(), None
        self.width = width = (
            round(min(WIDTH * imgui.get_font_size(), 0.6 * io.display_size.x)) * self._chrome.shows_panel
        )
        # imgui's own flag will not do, since the handles on things claim the pointer too.
        if not any(imgui.is_mouse_down(each) and not imgui.is_mouse_clicked(each) for each in range(3)):
            in_popup = imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
            released = any(imgui.is_mouse_released(each) for each in range(3))
            in_picture = io.mouse_pos.x >= width and io.mouse_pos.y < bottom and not in_popup
            self.leaves_pointer = self.leaves_pointer if released else in_picture
        if width:
            imgui.set_next_window_pos(ImVec2(0, 0))
            imgui.set_next_window_size(ImVec2(width, io.display_size.y))
            imgui.begin("panel", flags=FIXED | imgui.WindowFlags_.no_background)  # the viewer clears it, for less
            self._contents(frame)
            imgui.end()

    def _contents(self, frame: Frame) -> None:
        self._files.picker()
        transport(self._session)
        scrubber(self._session.runner, frame.time)
        status(frame)
        speeds(self._session.runner, self.draw_time)
        imgui.begin_child(
            "settings", ImVec2(0, -self._footer_height), window_flags=imgui.WindowFlags_.no_background | NO_KEYS
        )
        if self._session.is_replay:
            self._files.up_axis()
        else:
            presets(self._session)
            everyday_controls(self._form)
            rules(self._form)
        switches(self._session)
        inspector(self._session, sides(frame)[-self._session.tunes_second])
        sections(self._form, self._file_actions, self._files, self._cues, self._species)
        # A notice takes room from the bottom, and the buttons there should stay in view.
        if self._was_at_end and imgui.get_window_height() < self._settings_height:
            imgui.set_scroll_here_y(1)
        self._settings_height, self._was_at_end = (
            imgui.get_window_height(),
            imgui.get_scroll_y() >= imgui.get_scroll_max_y() > 0,
        )
        imgui.end_child()
        # The notice goes below the settings, so that it never moves a slider out from under the pointer.
        top = imgui.get_cursor_pos_y()
        notice(self._session.notices)
        toolbar(self._chrome, self._file_actions)
        self._footer_height = imgui.get_cursor_pos_y() - top
