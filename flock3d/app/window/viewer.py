"""One frame of the application: input, panel and picture. It needs no real window."""

from dataclasses import replace
from functools import partial

import numpy as np
from imgui_bundle import ImVec2, imgui

from flock3d.analysis.metrics import measure_names
from flock3d.app.editing.file_actions import FileActions
from flock3d.app.editing.session import Session
from flock3d.app.editing.slow_flock import CrowdingWatch
from flock3d.app.input.camera_control import fly_camera
from flock3d.app.input.pointer import Pointer
from flock3d.app.input.viewport import View
from flock3d.app.notices import Notice
from flock3d.app.overlays import badges
from flock3d.app.overlays.inspector import Inspector
from flock3d.app.overlays.lesson_strip import draw_lesson, lesson_height
from flock3d.app.overlays.plots import draw_plots, strip_height
from flock3d.app.overlays.toasts import Messages
from flock3d.app.panel.panel import Panel
from flock3d.app.panel.toolbar import Chrome
from flock3d.app.preferences import Preferences
from flock3d.app.running.runner import SMOOTHING
from flock3d.app.ui.context import PANEL_COLOR, gui_frame
from flock3d.app.ui.widgets import Area
from flock3d.app.window.shortcuts import Keyboard, is_in_a_gesture
from flock3d.core.files import new_file, replacing
from flock3d.engine.opengl.context import Context, is_worth_computing_on
from flock3d.graphics.debug_draw import sphere
from flock3d.graphics.gl import Size
from flock3d.graphics.lines import Lines
from flock3d.graphics.quality import BY_NAME, HIGH, Governor, Quality
from flock3d.graphics.renderer import Target
from flock3d.graphics.sides import Sides, side_size
from flock3d.graphics.stopwatch import Stopwatch
from flock3d.io.tracks.player import Replay
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings.species import FLOCK
from flock3d.sim.frame import Frame, sides

LONGEST_FRAME = 0.1  # s; after a stall the camera does not leap


class Viewer:
    def __init__(
        self, gl: Context, session: Session, preferences: Preferences | None = None, is_live: bool = True
    ) -> None:
        """Unless it `is_live`, it makes pictures to keep: "auto" is "high", and no description covers them."""
        self._is_live, self.preferences = is_live, preferences or Preferences(offered_tour=True)
        self.session, self.chrome, self.file_actions = session, Chrome(), FileActions(session, self.preferences)
        session.has_gpu = is_worth_computing_on(gl)
        self._sides, self._governor, self._stopwatch = Sides(gl), Governor(), Stopwatch(gl)
        self._pointer, self._messages, self._crowding = (
            Pointer(session),
            Messages(session, is_live),
            CrowdingWatch(session),
        )
        self._panel = Panel(session, self.file_actions, self.chrome, self.preferences, self._pointer)
        self._inspector = Inspector(self._panel.form, self._pointer)
        self._keyboard = Keyboard(session, self.chrome, self._panel, self._pointer)
        self._in_picture = False  # the pointer is, or went down there
        self._sphere_on: int | None = None  # the id of the bird that shows the radius being dragged
        self._cameras: list[Camera] = []
        self._size = (1, 1)  # of the picture, in the pointer's units
        self._drawn: tuple[object, ...] = ()

    @property
    def quality(self) -> Quality:
        """What "auto" has come to."""
        return self._governor.quality

    def draw(self, target: Target, scale: float = 1.0) -> None:
        """Act on the input that imgui has been given, and draw over the whole target."""
        io, session = imgui.get_io(), self.session
        with gui_frame(scale * self.preferences.text_size):
            seconds, keys = min(io.delta_time, LONGEST_FRAME), self._keyboard.obey()
            self.file_actions.poll(io.delta_time)
            self._crowding.poll(io.delta_time)
            self._offer_the_tour()
            frame = session.runner.frame
            self._panel.draw(frame)
            left, _, bottom = picture = self._draw_strips(frame)
            badges.draw(session, self.chrome, left, self._pointer.tool)
            self._inspector.draw(sides(frame)[-session.tunes_second], picture)
            self._messages.draw(picture, seconds)
            self._size = (max(round(picture.width), 1), max(round(bottom), 1))
            self._obey_pointer(frame, seconds, keys)
            self.keep_up(frame, seconds)
            session.history.is_open &= is_in_a_gesture()

            density = io.display_framebuffer_scale
            pixels = (max(round(self._size[0] * density.x), 1), max(round(self._size[1] * density.y), 1))
            with session.notices.catching():
                self._render(frame, pixels, imgui.get_font_size() * density.y)
            target.clear(*PANEL_COLOR)
            self._sides.present(target, round(left * density.x), round((io.display_size.y - bottom) * density.y))

    def keep_up(self, frame: Frame, seconds: float) -> None:
        """Let the cameras, the trails and the measures follow a frame, so many seconds after the last."""
        session, (width, height) = self.session, side_size(self._size, frame)
        self._sides.observe(frame)
        player = session.runner.timeline
        session.monitor.observe(
            session.runner.latest, player.fork, player.frame_at if isinstance(player, Replay) else None
        )
        self._cameras = session.director.cameras(frame, width / height, seconds)

    def _offer_the_tour(self) -> None:
        """Once, when there is nothing more pressing to say."""
        session = self.session
        if not (self.preferences.offered_tour or session.notices.current or session.opened.lesson):
            self.preferences.offered_tour = True
            offers = {"Take the tour": partial(self.file_actions.open, "tour")}
            session.notices.current = Notice("New here? The tour takes a minute.", offers=offers)

    def _draw_strips(self, frame: Frame) -> Area:
        """The lesson's at the bottom, and the plots above that. Returns what is left for the picture."""
        display, left = imgui.get_io().display_size, self._panel.width
        width = display.x - left
        lesson = lesson_height(self.session.opened, width)
        plots = strip_height(frame.scene.measures, imgui.get_font_size(), (width, display.y - lesson))
        if lesson:
            draw_lesson(self._panel.form, ImVec2(left, display.y - lesson), ImVec2(width, lesson))
        self._plot(frame, ImVec2(left, display.y - lesson - plots), ImVec2(width, plots))
        return Area(left, width, display.y - lesson - plots)

    def _obey_pointer(self, frame: Frame, seconds: float, keys: bool) -> None:
        """Of two flocks, birds are picked and scared in either, and things are dragged in the panel's."""
        io = imgui.get_io()
        if not any(map(imgui.is_mouse_released, range(3))):  # a release belongs where the press was
            self._in_picture = not io.want_capture_mouse and imgui.is_mouse_pos_valid()
        if len(self._cameras) != len(sides(frame)):
            return
        left, size = self._panel.width, side_size(self._size, frame)
        views = [
            View(left + side * (self._size[0] - size[0]), size, camera) for side, camera in enumerate(self._cameras)
        ]
        tuned = -self.session.tunes_second
        side = tuned if self._pointer.is_dragging else -(io.mouse_pos.x >= views[-1].left)
        is_taken = self._pointer.obey(sides(frame)[side], views[side], self._in_picture, views[side] is views[tuned])
        self._pointer.scare(views[side], keys and not self.session.is_replay)
        fly_camera(self.session, frame, size, seconds, self._in_picture and not is_taken, keys)

    def _plot(self, frame: Frame, corner: ImVec2, size: ImVec2) -> None:
        settings = frame.scene.measures
        if settings.plots and (name := draw_plots(self.session.monitor, frame, corner, size)):
            alone = settings.plotted == "all" and name in measure_names(shape=False)
            self.session.change({"measures.plotted": name if alone else "all"})

    def _render(self, frame: Frame, size: Size, text_size: float) -> None:
        session, chosen = self.session, frame.scene.look.quality
        automatic = chosen == "auto" and self._is_live
        if self.chrome.wants_screenshot:
            self.chrome.wants_screenshot, self._drawn = False, ()
            self._sides.draw(frame, self._cameras, size, HIGH, text_size=text_size)
            with replacing(path := new_file(".png")) as draft:
                self._sides.picture().save(draft, "PNG")
            session.notices.current = Notice(f"Saved {path.absolute()}")
        quality, radius = self.quality if automatic else BY_NAME[chosen], self._panel.dragged_radius
        if session.runner.paused:
            quality = replace(quality, resolution=1.0)
        # A still picture is not drawn again, which spares a laptop's battery.
        showing = (
            frame,
            [camera.pose for camera in self._cameras],
            size,
            quality,
            radius,
            text_size,
            self._pointer.marked,
        )
        if showing == self._drawn:
            return
        self._drawn = showing
        with self._stopwatch.picture(quality) as timed:
            self._sides.draw(frame, self._cameras, size, quality, self._marks, timed=timed, text_size=text_size)
        timing = self._stopwatch.latest
        if timing is None:
            return
        self._panel.draw_time += SMOOTHING * (timing.seconds - self._panel.draw_time)
        # A GPU reports late, so a time may be that of the quality before.
        if automatic and not session.runner.paused and timing.quality == quality:
            # A GPU works beside the processor, but a software renderer takes turns with the flock and the panel.
            besides = 0 if self._stopwatch.uses_queries else imgui.get_io().delta_time - timing.seconds
            self._governor.observe(timing.seconds, besides)

    def _marks(self, frame: Frame, camera: Camera) -> list[Lines]:
        return self._radius_sphere(frame, camera, self._panel.dragged_radius) + self._pointer.outlines(camera)

    def _radius_sphere(self, frame: Frame, camera: Camera, key: str | None) -> list[Lines]:
        """Round the selected bird, or else the one that was nearest the middle of the picture when the drag began."""
        *table, rule, _ = (key or ".").split(".")
        birds = frame.species.get(table[1] if table[:1] == ["species"] else FLOCK)
        if key is None or not birds:
            self._sphere_on = None
            return []
        if self._sphere_on is None:
            places, depths = camera.project(birds.positions)
            self._sphere_on = int(birds.ids[np.argmin(np.linalg.norm(places, axis=1) + 1e9 * (depths <= 0))])
        found = frame.find(frame.scene.look.selected) or frame.find(self._sphere_on)
        return sphere(found.position, self.session.tuned.get(key), camera, rule) if found else []
