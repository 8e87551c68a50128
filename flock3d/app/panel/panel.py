"""The panel as a whole, from top to bottom."""

from imgui_bundle import ImVec2, imgui
from imgui_bundle import icons_fontawesome_6 as icons

from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.session import Session
from flock3d.app.input.pointer import Pointer
from flock3d.app.panel.file_browser import FileBrowser
from flock3d.app.panel.film_dialog import FilmDialog, draw_film_progress
from flock3d.app.panel.flock_tab import draw_flock_tab
from flock3d.app.panel.form import Form
from flock3d.app.panel.layout import BIRDS_TAB, FLOCK_TAB, TAB_HELP, WORLD_TAB, sections_by_tab
from flock3d.app.panel.scene_bar import draw_scene_bar
from flock3d.app.panel.scene_gallery import SceneGallery
from flock3d.app.panel.search import Search
from flock3d.app.panel.sections import SectionTabs
from flock3d.app.panel.status import draw_status
from flock3d.app.panel.timeline import draw_timeline
from flock3d.app.panel.toolbar import draw_toolbar
from flock3d.app.panel.track_dialog import TrackDialog
from flock3d.app.panel.transport import draw_transport
from flock3d.app.preferences import Preferences
from flock3d.app.ui.containers import NO_NAVIGATION, docked
from flock3d.app.ui.state import UiState
from flock3d.app.ui.widgets import button, highlighted_if
from flock3d.engine.opengl.context import Context
from flock3d.scene.vocabulary import vocabulary_of
from flock3d.sim.frame import Frame

WIDTH = 21.5  # em
MAX_WIDTH_FRACTION = 0.6  # of the window


class Panel:
    def __init__(
        self,
        gl: Context,
        session: Session,
        file_actions: FileActions,
        state: UiState,
        preferences: Preferences,
        pointer: Pointer,
    ) -> None:
        self._session = session
        self._file_actions = file_actions
        self._state = state
        self._preferences = preferences

        self.width = 0  # in imgui's units; 0 while it is hidden
        self.form = Form(session)
        self.file_browser = FileBrowser(file_actions, preferences)
        self._film_dialog = FilmDialog(session, file_actions.exporter)
        self._gallery = SceneGallery(gl, file_actions)
        self._track_dialog = TrackDialog(file_actions.opener)
        self._section_tabs = SectionTabs(self.form, file_actions, pointer)
        self._search = Search(self.form)
        self._tab = FLOCK_TAB
        self._lesson_position = (session.opened_scene, 0)

    def update_width(self) -> None:
        full_width = min(WIDTH * imgui.get_font_size(), MAX_WIDTH_FRACTION * imgui.get_io().display_size.x)
        self.width = round(full_width) if self._state.shows_panel else 0

    def open_search(self) -> None:
        self._state.shows_panel = True
        self._search.open()

    def draw(self, frame: Frame, height: float, draw_seconds: float) -> None:
        """`draw_seconds` is the time that a picture takes."""
        self.form.active_key = None
        if self.width:
            with docked("panel", ImVec2(0, 0), ImVec2(self.width, height)):
                self._draw_contents(frame, draw_seconds)
        self.file_browser.draw()
        self._film_dialog.draw()
        self._gallery.draw(self._session.name, self._preferences.recent)
        self._track_dialog.draw()

    def _draw_contents(self, frame: Frame, draw_seconds: float) -> None:
        session = self._session
        draw_scene_bar(session, self._gallery, self.file_browser)
        draw_transport(session)
        with highlighted_if(session.lesson_control == "timeline"):
            draw_timeline(session.runner, frame.time, self._film_dialog.chosen_options)
        draw_status(frame)
        self._draw_tab_bar()

        film_process = self._file_actions.exporter.process
        self._draw_settings(draw_seconds, rows_below=2 if film_process else 1)
        if film_process:
            draw_film_progress(film_process)
        draw_toolbar(self._state, self._preferences, self._film_dialog, is_filming=film_process is not None)

    def _draw_tab_bar(self) -> None:
        search = self._search
        say = vocabulary_of(self._session.scene).say
        tabs = [FLOCK_TAB, *sections_by_tab(self._session.is_replay)]
        self._switch_tab_if_needed(tabs)
        self._file_actions.models_are_scenery = self._tab == WORLD_TAB and not search.is_open
        with highlighted_if(self._session.lesson_control == "tabs"):
            for index, tab in enumerate(tabs):
                is_active = tab == self._tab and not search.is_open
                remaining = len(tabs) + 1 - index
                if button(
                    f"{say(tab)}##tab", say(TAB_HELP[tab]), active=is_active, remaining=remaining, same_line=index > 0
                ):
                    self._show_tab(tab)
            text = f"{icons.ICON_FA_MAGNIFYING_GLASS}##search"
            if button(text, "Search all settings (Ctrl+F).", active=search.is_open, same_line=True):
                self.open_search()
        if search.is_open:
            search.draw_field()
        imgui.separator()

    def _switch_tab_if_needed(self, tabs: list[str]) -> None:
        session = self._session
        lesson_position = (session.opened_scene, session.lesson_step)
        lesson_highlights_anew = lesson_position != self._lesson_position and session.lesson_control
        self._lesson_position = lesson_position
        if self._file_actions.reveal_model_settings:
            self._show_tab(BIRDS_TAB)
        elif self._tab not in tabs or lesson_highlights_anew:
            self._show_tab(FLOCK_TAB)

    def _show_tab(self, tab: str) -> None:
        self._tab = tab
        self._search.is_open = False

    def _draw_settings(self, draw_seconds: float, rows_below: int) -> None:
        """The part that scrolls. Each tab has its own child window, and so its own scroll position."""
        name = "settings search" if self._search.is_open else f"settings {self._tab}"
        size = ImVec2(0, -rows_below * imgui.get_frame_height_with_spacing())
        imgui.begin_child(name, size, window_flags=imgui.WindowFlags_.no_background | NO_NAVIGATION)
        if self._search.is_open:
            self._search.draw_results()
        elif self._tab == FLOCK_TAB:
            draw_flock_tab(self.form, self._file_actions)
        else:
            self._section_tabs.draw(self._tab, draw_seconds)
        imgui.end_child()
