"""One frame of the application: input, panel and picture. It needs no real window."""

from imgui_bundle import imgui

from flock3d.app import overlays
from flock3d.app.camera_control import CameraControl, key_axis
from flock3d.app.gui import gui_frame
from flock3d.app.panel import Panel
from flock3d.app.session import Session
from flock3d.render.gl import Context
from flock3d.render.renderer import Renderer, Target


class Viewer:
    def __init__(self, gl: Context, session: Session) -> None:
        self.session = session
        self._renderer, self._panel, self._camera = Renderer(gl), Panel(session), CameraControl(session)
        self._shows_keys, self._steering = False, (0, 0)

    def draw(self, target: Target, scale: float = 1.0) -> None:
        """Act on the input that imgui has been given, and draw over the whole target."""
        io, session = imgui.get_io(), self.session
        with gui_frame(scale):
            in_panel = (
                io.want_text_input or imgui.is_any_item_active() or imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
            )
            keys = not (in_panel or io.key_ctrl or io.key_super)
            if keys:
                self._obey_keys()
            self._steer_leader(keys)
            self._panel.draw(session.runner.frame)
            left = self._panel.width
            overlays.badges(session, left)
            if self._shows_keys:
                overlays.key_list(left)
            view = (max(round(io.display_size.x - left), 1), max(round(io.display_size.y), 1))
            camera = self._camera.update(view, min(io.delta_time, 0.1), not io.want_capture_mouse, keys)
            density = io.display_framebuffer_scale
            size = (max(round(view[0] * density.x), 1), max(round(view[1] * density.y), 1))
            with session.notices.catching():
                self._renderer.draw(session.runner.frame, camera, size)
            self._renderer.present(target, (round(left * density.x), 0, *size))

    def _obey_keys(self) -> None:
        session, key = self.session, imgui.Key
        commands = {
            key.p: session.runner.toggle_pause,
            key.space: session.runner.toggle_pause,
            key.n: session.step,
            key.r: session.reset,
            key.s: session.toggle_stop_mode,
            key.f: self._camera.frame_the_scene,
            key.h: self._toggle_keys,
            key.escape: self._dismiss,
        }
        for pressed, command in commands.items():
            if imgui.is_key_pressed(pressed, repeat=False):
                command()

    def _steer_leader(self, keys: bool) -> None:
        """Only a change in the keys is sent, so that steering scripted in a scene file stands."""
        held = (key_axis(imgui.Key.d, imgui.Key.a) * keys, key_axis(imgui.Key.w, imgui.Key.x) * keys)
        if held != self._steering and self.session.scene.leader.mode == "keyboard":
            self._steering = held
            self.session.change({"leader.turn": held[0], "leader.climb": held[1]})

    def _toggle_keys(self) -> None:
        self._shows_keys = not self._shows_keys

    def _dismiss(self) -> None:
        self._shows_keys, self.session.notices.current = False, None
