"""Scaring birds away from the pointer while a key is held."""

from imgui_bundle import ImVec2, imgui

from flock3d.app.editing.session import Session
from flock3d.app.input.viewport import Viewport
from flock3d.scene.keys import Changes

SCARE_KEY = imgui.Key.c
CIRCLE_COLOR = 0xC03C10E4  # ABGR


class ScareTool:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._is_active = False
        self._restoring: Changes = {}  # for the key's release

    def update(self, viewport: Viewport, enabled: bool) -> None:
        if enabled and imgui.is_key_down(SCARE_KEY) and imgui.is_mouse_pos_valid():
            self._aim(viewport)
            self._draw_circle(viewport)
            self._is_active = True
        elif self._is_active:
            self._session.change(self._restoring)
            self._is_active = False

    def _aim(self, viewport: Viewport) -> None:
        scare = self._session.scene.scare
        position = viewport.camera.eye.round(3)
        direction = viewport.camera.ray(viewport.pointer).round(5)
        if not self._is_active:  # a scare that follows a node is borrowed, and then given back
            own = {name: getattr(scare, name) for name in ("active", "direction", "follow")}
            self._restoring = {"scare": own if scare.follow else {"active": False}}
        if scare.follow:
            self._session.change({"scare.follow": ""})
        # Each change becomes an event of the take, so send none while the ray stays the same.
        if not scare.active or tuple(position) != scare.position or tuple(direction) != scare.direction:
            self._session.change({"scare": {"active": True, "position": position, "direction": direction}})

    def _draw_circle(self, viewport: Viewport) -> None:
        """Show the scare's radius, at the depth of the camera's target."""
        camera = viewport.camera
        height = viewport.size[1]
        radius = min(self._session.scene.scare.radius / (camera.distance * camera.tan_half_fov) * height / 2, height)
        mouse = imgui.get_io().mouse_pos
        imgui.get_background_draw_list().add_circle(ImVec2(mouse.x, mouse.y), radius, CIRCLE_COLOR, 48, thickness=2)
