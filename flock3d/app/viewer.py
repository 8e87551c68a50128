"""One frame of the application: input, panel and picture. It needs no real window."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from imgui_bundle import ImVec2, imgui

from flock3d.analysis.metrics import measure_names
from flock3d.app import overlays
from flock3d.app.camera_control import fly_camera, frame_the_scene, key_axis
from flock3d.app.file_actions import FileActions
from flock3d.app.gui import PANEL_COLOR, gui_frame
from flock3d.app.notices import Notice
from flock3d.app.panel import Panel
from flock3d.app.panel.toolbar import Chrome
from flock3d.app.plots import draw_plots, strip_height
from flock3d.app.pointer import Pointer, View
from flock3d.app.runner import SMOOTHING
from flock3d.app.session import Session
from flock3d.files import new_file, replacing
from flock3d.geometry.camera import Camera
from flock3d.render.debug_draw import sphere
from flock3d.render.gl import Context, Size
from flock3d.render.lines import Lines
from flock3d.render.quality import BY_NAME, HIGH, Governor, Quality
from flock3d.render.renderer import Target
from flock3d.render.sides import Sides, side_size
from flock3d.render.stopwatch import Stopwatch
from flock3d.replay.player import Replay
from flock3d.scene.settings.species import FLOCK
from flock3d.sim.frame import Frame, sides

LONGEST_FRAME = 0.1  # s; after a stall the camera does not leap


class Viewer:
    def __init__(self, gl: Context, session: Session, governed: bool = True) -> None:
        """Unless it is `governed`, the quality "auto" is "high"."""
        self._governed = governed
        self.session, self.chrome, self.file_actions = session, Chrome(), FileActions(session)
        self._sides, self._governor, self._stopwatch = Sides(gl), Governor(), Stopwatch(gl)
        self._panel, self._pointer = Panel(session, self.file_actions, self.chrome), Pointer(session)
        self._steering = (0, 0)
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
        with gui_frame(scale * self.chrome.text_size):
            in_panel = io.want_text_input or (imgui.is_any_item_active() and io.want_capture_mouse)
            keys = not (in_panel or imgui.is_popup_open("", imgui.PopupFlags_.any_popup) or io.key_ctrl or io.key_super)
            self._obey_keys(keys)
            self.file_actions.poll(io.delta_time)
            session.watch_for_crowding(io.delta_time)
            self.chrome.shows_panel |= bool(session.notices.current and session.notices.current.offers)
            frame = session.runner.frame
            bottom = io.display_size.y - strip_height(frame.scene.measures, imgui.get_font_size(), io.display_size.y)
            self._panel.draw(frame, bottom)
            left, seconds = self._panel.width, min(io.delta_time, LONGEST_FRAME)
            overlays.draw(session, self.chrome, left, filming=bool(self.file_actions.recording))
            self._size = (max(round(io.display_size.x - left), 1), max(round(bottom), 1))
            self._obey_pointer(frame, seconds, keys)
            self.keep_up(frame, seconds)
            self._plot(frame, ImVec2(left, bottom))

            density = io.display_framebuffer_scale
            pixels = (max(round(self._size[0] * density.x), 1), max(round(self._size[1] * density.y), 1))
            with session.notices.catching():
                self._render(frame, pixels)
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

    def _obey_pointer(self, frame: Frame, seconds: float, keys: bool) -> None:
        """Of two flocks, birds are picked and scared in either, and things are dragged in the first."""
        if len(self._cameras) != len(sides(frame)):
            return
        left, size, in_view = self._panel.width, side_size(self._size, frame), self._panel.leaves_pointer
        views = [
            View(left + side * (self._size[0] - size[0]), size, camera) for side, camera in enumerate(self._cameras)
        ]
        side = -1 if imgui.get_io().mouse_pos.x >= views[-1].left else 0
        in_view &= not self._pointer.drag_things(views[0], in_view and views[side] is views[0])
        self._pointer.select(sides(frame)[side], views[side], in_view)
        self._pointer.scare(views[side], keys and not self.session.is_replay)
        fly_camera(self.session, frame, size, seconds, in_view, keys)

    def _plot(self, frame: Frame, corner: ImVec2) -> None:
        settings = frame.scene.measures
        if settings.plots and (
            name := draw_plots(self.session.monitor, frame, corner, imgui.get_io().display_size - corner)
        ):
            alone = settings.plotted == "all" and name in measure_names(shape=False)
            self.session.change({"measures.plotted": name if alone else "all"})

    def _render(self, frame: Frame, size: Size) -> None:
        session, chosen = self.session, frame.scene.look.quality
        automatic = chosen == "auto" and self._governed
        if self.chrome.wants_screenshot:
            self.chrome.wants_screenshot, self._drawn = False, ()
            self._sides.draw(frame, self._cameras, size, HIGH)
            with replacing(path := new_file(".png")) as draft:
                self._sides.picture().save(draft, "PNG")
            session.notices.current = Notice(f"Saved {path.absolute()}")
        quality, radius = self.quality if automatic else BY_NAME[chosen], self._panel.dragged_radius
        if session.runner.paused:
            quality = replace(quality, resolution=1.0)
        # A still picture is not drawn again, which spares a laptop's battery.
        showing = (frame, [camera.pose for camera in self._cameras], size, quality, radius)
        if showing == self._drawn:
            return
        self._drawn = showing
        with self._stopwatch.picture(quality) as timed:
            self._sides.draw(frame, self._cameras, size, quality, partial(self._radius_sphere, key=radius), timed=timed)
        timing = self._stopwatch.latest
        if timing is None:
            return
        self._panel.draw_time += SMOOTHING * (timing.seconds - self._panel.draw_time)
        # A GPU reports late, so a time may be that of the quality before.
        if automatic and not session.runner.paused and timing.quality == quality:
            self._governor.observe(timing.seconds)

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

    def _obey_keys(self, enabled: bool) -> None:
        session, chrome, key = self.session, self.chrome, imgui.Key
        commands: dict[imgui.Key, Callable[[], None]] = {
            key.p: session.runner.toggle_pause,
            key.space: session.runner.toggle_pause,
            key.n: partial(session.step, back=imgui.get_io().key_shift),
            key.r: session.runner.reset,
            key.s: session.toggle_stop_mode,
            key.m: session.toggle_plots,
            key.b: session.toggle_comparison,
            key.f: partial(frame_the_scene, session),
            key.h: partial(chrome.toggle, "shows_keys"),
            key.tab: partial(chrome.toggle, "shows_panel"),
            key.f11: partial(chrome.toggle, "fullscreen"),
            key.f12: partial(chrome.toggle, "wants_screenshot"),
            key.v: partial(chrome.toggle, "wants_screenshot"),
            key.escape: self._back_out,
        }
        for pressed, command in commands.items():
            if enabled and imgui.is_key_pressed(pressed, repeat=False) and not imgui.get_io().key_alt:
                command()
        # Only a change in the keys is sent, so that steering scripted in a scene file stands.
        held = (key_axis(key.d, key.a) * enabled, key_axis(key.w, key.x) * enabled)
        if held != self._steering and session.scene.leader.mode == "keyboard":
            self._steering = held
            session.change({"leader.turn": held[0], "leader.climb": held[1]})

    def _back_out(self) -> None:
        session, chrome = self.session, self.chrome
        if chrome.shows_keys or session.notices.current:
            chrome.shows_keys, session.notices.current = False, None
        elif session.scene.look.selected is not None:
            session.change({"look.selected": None})
        else:
            chrome.fullscreen = False
