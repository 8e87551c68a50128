"""The panel at the left of the window."""

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.session import Session
from flock3d.app.input.pointer import Pointer
from flock3d.app.panel.comparison import switches
from flock3d.app.panel.file_browser import Browser
from flock3d.app.panel.film_dialog import Filming, progress
from flock3d.app.panel.flock_tab import everyday_controls, presets, restore_button, stage_buttons
from flock3d.app.panel.form import Form
from flock3d.app.panel.scene_bar import top_row, up_axis
from flock3d.app.panel.search import Search
from flock3d.app.panel.sections import FIRST_TAB, Sections, tabs_of
from flock3d.app.panel.timeline import scrubber
from flock3d.app.panel.toolbar import Chrome, toolbar
from flock3d.app.panel.transport import speeds, status, transport
from flock3d.app.panel.user_rules import rules
from flock3d.app.preferences import Preferences
from flock3d.app.ui.context import WARM
from flock3d.app.ui.widgets import FIXED, NO_KEYS, button, pointed_out
from flock3d.sim.frame import Frame

WIDTH = 21.5  # font sizes


class Panel:
    def __init__(
        self, session: Session, file_actions: FileActions, chrome: Chrome, preferences: Preferences, pointer: Pointer
    ) -> None:
        self._session, self._file_actions, self._chrome = session, file_actions, chrome
        self._preferences = preferences
        self.form, self.browser = Form(session), Browser(session, file_actions, preferences)
        self._sections, self._search = Sections(self.form, file_actions, pointer), Search(self.form)
        self._filming = Filming(session, file_actions)
        self._tab, self._lesson_at = FIRST_TAB, (session.opened, 0)
        self._searches = self._focuses_search = False
        self.width, self.draw_time = 0, 0.0  # the time in s

    @property
    def dragged_radius(self) -> str | None:
        """The key of the radius round a bird whose slider is held."""
        key = self.form.held
        return (
            key
            if key and key.endswith("radius") and not {"obstacles", "roost", "scare", "curve"} & {*key.split(".")}
            else None
        )

    def begin_search(self) -> None:
        self._searches = self._focuses_search = self._chrome.shows_panel = True

    def draw(self, frame: Frame) -> None:
        io, self.form.held = imgui.get_io(), None
        self.width = round(min(WIDTH * imgui.get_font_size(), 0.6 * io.display_size.x)) * self._chrome.shows_panel
        if self.width:
            imgui.set_next_window_pos(ImVec2(0, 0))
            imgui.set_next_window_size(ImVec2(self.width, io.display_size.y))
            imgui.begin("panel", flags=FIXED | imgui.WindowFlags_.no_background)  # the viewer clears it, for less
            self._contents(frame)
            imgui.end()
        self.browser.draw()
        self._filming.draw()

    def _contents(self, frame: Frame) -> None:
        session = self._session
        top_row(session, self._file_actions, self.browser, self._preferences.recent)
        transport(session)
        with pointed_out(session.lesson_control == "timeline"):
            scrubber(session.runner, frame.time, self._filming.shot)
        status(frame)
        if session.cues_over is not None:
            imgui.same_line()
            imgui.text_colored(WARM, "making cues")
        speeds(session.runner, self.draw_time)
        self._tabs()
        below = (1 + bool(self._file_actions.recording)) * imgui.get_frame_height_with_spacing()
        name = "settings " + ("search" if self._searches else self._tab)
        imgui.begin_child(name, ImVec2(0, -below), window_flags=imgui.WindowFlags_.no_background | NO_KEYS)
        if self._searches:
            self._search.results()
        elif self._tab == FIRST_TAB:
            self._first_tab()
        else:
            self._sections.draw(self._tab)
        imgui.end_child()
        if self._file_actions.recording:
            progress(self._file_actions.recording)
        toolbar(self._chrome, self._preferences, self._filming, is_filming=bool(self._file_actions.recording))

    def _tabs(self) -> None:
        session, tabs = self._session, tabs_of(self._session)
        lesson_at = (session.opened, session.lesson_step)
        if self._tab not in tabs or (lesson_at != self._lesson_at and session.lesson_control):
            self._tab, self._searches = FIRST_TAB, False
        if self._file_actions.reveals_models:
            self._tab, self._searches = "Birds", False
        self._lesson_at, self._file_actions.drops_scenery = lesson_at, self._tab == "World" and not self._searches
        with pointed_out(session.lesson_control == "tabs"):
            for place, (tab, help) in enumerate(tabs.items()):
                lit = tab == self._tab and not self._searches
                if button(f"{tab}##tab", help, lit, of=len(tabs) + 1 - place, first=not place):
                    self._tab, self._searches = tab, False
            if button(
                f"{icons.ICON_FA_MAGNIFYING_GLASS}##search",
                "Search all settings (Ctrl+F).",
                self._searches,
                first=False,
            ):
                self.begin_search()
        if self._searches:
            imgui.set_next_item_width(-1)
            if self._focuses_search:
                imgui.set_keyboard_focus_here()
            flags, self._focuses_search = imgui.InputTextFlags_.auto_select_all, False
            _, self._search.query = imgui.input_text_with_hint("##query", "such as speed", self._search.query, flags)
            self._searches = not (imgui.is_item_deactivated() and imgui.is_key_pressed(imgui.Key.escape))
        imgui.separator()

    def _first_tab(self) -> None:
        session = self._session
        if session.is_replay:
            up_axis(session, self._file_actions)
            restore_button(session, first=True)
        else:
            presets(session)
            everyday_controls(self.form)
            rules(self.form)
        stage_buttons(session)
        switches(session)
        imgui.text_disabled("Click a bird to select it." if session.is_replay else "Click a bird to see why it turns.")
