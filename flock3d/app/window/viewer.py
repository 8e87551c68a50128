"""One frame of the application: input, panel, overlays and picture. It needs no real window."""

from functools import partial

from imgui_bundle import ImVec2, imgui

from flock3d.analysis.measures.table import SOLO_MEASURES
from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.session import Session
from flock3d.app.editing.slow_flock import SlowFlockAdvisor
from flock3d.app.input.camera_control import control_camera
from flock3d.app.input.devices import BUTTONS
from flock3d.app.input.pointer import Pointer
from flock3d.app.input.scare import ScareTool
from flock3d.app.lessons.trials import Trials
from flock3d.app.overlays.badges import draw_badges
from flock3d.app.overlays.inspector import Inspector
from flock3d.app.overlays.key_help import draw_key_help
from flock3d.app.overlays.lesson_strip import draw_lesson_strip, lesson_strip_place
from flock3d.app.overlays.markers import draw_markers
from flock3d.app.overlays.plot_layout import font_size_without_scrolling, plot_strip_height, plotted_measures
from flock3d.app.overlays.plots import draw_plots
from flock3d.app.overlays.toasts import Toasts
from flock3d.app.panel.panel import Panel
from flock3d.app.panel.results_dialog import draw_results_dialog
from flock3d.app.preferences import Preferences
from flock3d.app.ui.containers import PictureArea
from flock3d.app.ui.context import gui_frame
from flock3d.app.ui.state import UiState
from flock3d.app.ui.widgets import font_size
from flock3d.app.window.annotations import Annotations
from flock3d.app.window.scene_view import SceneView
from flock3d.app.window.shortcuts import Shortcuts, is_in_gesture
from flock3d.engine.opengl.context import Context, has_hardware_compute
from flock3d.graphics.canvas import Framebuffer
from flock3d.graphics.quality import Quality
from flock3d.io.tracks.player import Replay
from flock3d.sim.frame import Frame, sides

MAX_FRAME_SECONDS = 0.1  # so that the camera does not leap after a stall


class Viewer:
    def __init__(
        self, gl: Context, session: Session, preferences: Preferences | None = None, is_interactive: bool = True
    ) -> None:
        """Unless it `is_interactive`, it makes pictures to keep: "auto" is "high", and no description covers them."""
        session.has_gpu = has_hardware_compute(gl)
        self.session = session
        self.preferences = preferences or Preferences(offered_tour=True)
        self.state = UiState()
        self.file_actions = FileActions(session, self.preferences)
        self.trials = Trials(session)
        self.pointer = Pointer(session)
        self.panel = Panel(gl, session, self.file_actions, self.state, self.preferences, self.pointer)
        annotations = Annotations(self.panel.form, self.pointer)
        self.scene_view = SceneView(gl, session, annotations, adapts_quality=is_interactive)

        self._shortcuts = Shortcuts(session, self.state, self.panel, self.pointer)
        self._scare_tool = ScareTool(session)
        self._inspector = Inspector(self.panel.form, self.pointer.selection)
        self._toasts = Toasts(session, shows_descriptions=is_interactive)
        self._slow_flock_advisor = SlowFlockAdvisor(session)
        self._pointer_in_picture = False
        self._panel_height = 0.0
        self._shown_errors: set[str] = set()  # of observables

    @property
    def quality(self) -> Quality:
        """The quality that "auto" has chosen."""
        return self.scene_view.auto_quality

    def draw(self, target: Framebuffer, scale: float = 1.0) -> None:
        """Handle the input that imgui has been given, and draw over the whole target."""
        session = self.session
        with gui_frame(scale * self.preferences.text_size):
            elapsed = imgui.get_io().delta_time
            seconds = min(elapsed, MAX_FRAME_SECONDS)
            keys_are_free = self._shortcuts.update()
            self.file_actions.poll(elapsed)
            self._slow_flock_advisor.poll(elapsed)
            self.trials.poll()
            self._offer_tour()

            frame = session.runner.frame
            self.scene_view.area = self._draw_docked(frame)
            self._draw_overlays(frame, seconds)

            self._handle_picture_input(frame, seconds, keys_are_free)
            self.follow(frame, seconds)
            for side, viewport in zip(sides(frame), self.scene_view.viewports(frame), strict=False):
                draw_markers(side, viewport)
            if not is_in_gesture():
                session.history.stop_merging()

            with session.notifications.catching_errors():
                if self.state.wants_screenshot:
                    self.state.wants_screenshot = False
                    self.scene_view.save_screenshot(frame)
                self.scene_view.render(frame)
            self.scene_view.present(target)

    def follow(self, frame: Frame, seconds: float) -> None:
        """Advance the cameras, the trails and the measures to a frame, `seconds` after the previous one."""
        self.scene_view.follow(frame, seconds)
        runner = self.session.runner
        frame_at = runner.timeline.frame_at if isinstance(runner.timeline, Replay) else None
        log = self.session.measure_log
        log.observe(runner.latest, runner.timeline.fork, frame_at)
        for message in log.errors.values():
            if message not in self._shown_errors:
                self.session.notifications.show_error(message)
        self._shown_errors = set(log.errors.values())

    def _offer_tour(self) -> None:
        """Offer the tour once ever, when no other notification or lesson is showing."""
        session = self.session
        if not (self.preferences.offered_tour or session.notifications.current or session.opened_scene.lesson):
            self.preferences.offered_tour = True
            actions = {"Take the tour": partial(self.file_actions.open, "tour")}
            session.notifications.show("New here? The tour takes a minute.", actions=actions)

    def _draw_docked(self, frame: Frame) -> PictureArea:
        """Draw the panel, the lesson at the bottom, and the plots above that. Returns what is left for the picture."""
        display = imgui.get_io().display_size
        self.panel.update_width()
        left = self.panel.width
        corner, size = lesson_strip_place(self.session.opened_scene, left)
        self._panel_height = display.y if corner.x else corner.y
        self.panel.draw(frame, self._panel_height, self.scene_view.draw_seconds)
        if size.y and self.session.opened_scene.lesson:  # the panel may just have opened another scene
            draw_lesson_strip(self.panel.form, self.trials, corner, size)
        draw_results_dialog(self.trials)
        area = PictureArea(left, display.x - left, corner.y)
        return area._replace(bottom=area.bottom - self._draw_plots(frame, area))

    def _draw_plots(self, frame: Frame, area: PictureArea) -> float:
        """At the foot of an area. Returns their height. Those that a lesson asks for shrink to stay in sight."""
        measures = frame.scene.measures
        asked_for = self.session.current_step.measures
        names = plotted_measures(measures, asked_for)
        if not names:
            return 0
        available = (area.width, area.bottom)
        em = imgui.get_font_size()
        with font_size(int(font_size_without_scrolling(len(names), em, available)) if asked_for else em):
            height = plot_strip_height(len(names), imgui.get_font_size(), available)
            corner = ImVec2(area.left, area.bottom - height)
            size = ImVec2(area.width, height)
            clicked = draw_plots(self.session.measure_log, frame, names, corner, size, self.trials.means)
        if clicked:
            show_alone = measures.plotted == "all" and clicked in SOLO_MEASURES
            self.session.change({"measures.plotted": clicked if show_alone else "all"})
        return height

    def _draw_overlays(self, frame: Frame, seconds: float) -> None:
        area = self.scene_view.area
        if self.state.shows_keys:
            draw_key_help(area)
        draw_badges(self.session, area, self.pointer.tool, self.trials.activity)
        self._inspector.draw(sides(frame)[self.session.edited_side], area, self._panel_height)
        self._toasts.draw(area, seconds)

    def _handle_picture_input(self, frame: Frame, seconds: float, keys_are_free: bool) -> None:
        """With two flocks, birds are picked and scared on either side, but dragging works only on the edited one."""
        session = self.session
        io = imgui.get_io()
        if not any(map(imgui.is_mouse_released, BUTTONS)):  # a release belongs where its press was
            self._pointer_in_picture = not io.want_capture_mouse and imgui.is_mouse_pos_valid()
        viewports = self.scene_view.viewports(frame)
        if not viewports:
            return
        hovered_side = -1 if io.mouse_pos.x >= viewports[-1].left else 0
        side = session.edited_side if self.pointer.is_dragging else hovered_side
        viewport = viewports[side]
        may_drag = viewport is viewports[session.edited_side]

        is_dragging = self.pointer.update(sides(frame)[side], viewport, self._pointer_in_picture, may_drag)
        self._scare_tool.update(viewport, enabled=keys_are_free and not session.is_replay)
        use_mouse = self._pointer_in_picture and not is_dragging
        control_camera(session, frame, viewport, seconds, use_mouse, keys_are_free)
