"""The left button in the picture: telling clicks from drags, and sending each to what it hit."""

from imgui_bundle import imgui

from flock3d.app.editing.session import Session
from flock3d.app.input.devices import LEFT, has_dragged
from flock3d.app.input.dragging import Drag, drag_bird, drag_gizmo, drag_handle
from flock3d.app.input.gizmos import Gizmo
from flock3d.app.input.picking import (
    NARROW_TOLERANCE,
    WIDE_TOLERANCE,
    is_under_pointer,
    pick_bird,
    pick_gizmo,
    pick_handle,
)
from flock3d.app.input.placing import Tool, can_place_birds, place
from flock3d.app.input.selection import Selectable, Selection
from flock3d.app.input.viewport import Viewport
from flock3d.graphics.camera_modes import FOLLOWING
from flock3d.sim.frame import Frame, Individual

HOVERED_OPACITY = 0.5


class Pointer:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.selection = Selection(session)
        self.tool: Tool | None = None  # what the next click places
        self._scene_name = session.name
        self._hovered_key: str | None = None
        self._pressed_on: Selectable | None = None
        self._is_click = False  # the button went down in the picture, and the pointer has not moved since
        self._drag: Drag | None = None

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    @property
    def outlined(self) -> dict[Gizmo, float]:
        """The gizmos to outline, each with its opacity."""
        opacities = {self._hovered_key: HOVERED_OPACITY, self.selection.gizmo_key: 1.0}
        return {gizmo: opacities[key] for key, gizmo in self.selection.gizmos.items() if key in opacities}

    def update(self, frame: Frame, viewport: Viewport, in_picture: bool, may_drag: bool) -> bool:
        """Handle this frame's input. Returns whether a drag has used it, so that the camera must not."""
        self._drop_stale_state(frame)
        if not imgui.is_mouse_down(LEFT) or imgui.is_mouse_clicked(LEFT):
            self._hovered_key = None
            if in_picture and may_drag and not self.tool:
                self._hover(frame, viewport)
        if imgui.is_mouse_clicked(LEFT):
            self._is_click = in_picture
            self._drag = None
            if in_picture and not self.tool:
                self._press(frame, viewport, may_drag)
        if has_dragged(LEFT):
            self._is_click = False

        was_dragging = self.is_dragging
        motion = imgui.get_io().mouse_delta
        if self._drag and not self._is_click and (motion.x or motion.y):
            self._drag.follow_pointer(viewport, frame.world.box)
        if imgui.is_mouse_released(LEFT):
            self._drag = None
            if self._is_click:
                self._click(viewport)
        return was_dragging

    def _drop_stale_state(self, frame: Frame) -> None:
        if self._scene_name != self._session.name:
            self._scene_name = self._session.name
            self.tool = None
            self.selection.gizmo_key = None
        if not self.selection.gizmo or frame.scene.look.selected is not None:
            self.selection.gizmo_key = None

    def _hover(self, frame: Frame, viewport: Viewport) -> None:
        gizmo = self._pick_gizmo(viewport)
        if gizmo and self._is_draggable(gizmo):
            self._hovered_key = gizmo.key
        if self._hovered_key or pick_handle(self.selection.gizmo, viewport) or self._draggable_bird(frame, viewport):
            imgui.set_mouse_cursor(imgui.MouseCursor_.resize_all)

    def _press(self, frame: Frame, viewport: Viewport, may_drag: bool) -> None:
        """Pick now, since a bird will have flown on by the release. Start a drag if something can be dragged."""
        gizmo = self._pick_gizmo(viewport)
        bird_id = pick_bird(frame, viewport, NARROW_TOLERANCE if gizmo else WIDE_TOLERANCE)
        self._pressed_on = gizmo.key if gizmo and bird_id is None else bird_id
        io = imgui.get_io()
        if not may_drag or io.key_shift or io.key_alt:  # those modifiers are the camera's
            return
        handle = pick_handle(self.selection.gizmo, viewport)
        bird = self._draggable_bird(frame, viewport)
        if handle:
            self._pressed_on = self.selection.gizmo_key
            self._drag = drag_handle(self._session, handle, viewport)
        elif bird:
            self._drag = drag_bird(self._session, bird, viewport, frame.world.box)
        elif gizmo and self._is_draggable(gizmo):
            self._drag = drag_gizmo(self._session, self.selection, gizmo, viewport, frame.world.box)

    def _click(self, viewport: Viewport) -> None:
        tool = self.tool
        self.tool = None
        self._is_click = False
        self.selection.select(place(self._session, tool, viewport) if tool else self._pressed_on)

    def _pick_gizmo(self, viewport: Viewport) -> Gizmo | None:
        return pick_gizmo(list(self.selection.gizmos.values()), viewport, self.selection.gizmo_key)

    def _is_draggable(self, gizmo: Gizmo) -> bool:
        return gizmo.key == self.selection.gizmo_key or not gizmo.must_select_first

    def _draggable_bird(self, frame: Frame, viewport: Viewport) -> Individual | None:
        """The selected bird, if it is under the pointer and may be moved."""
        bird = frame.find(frame.scene.look.selected)
        camera_follows = frame.scene.camera.mode in FOLLOWING  # and would run away with the bird
        if not bird or camera_follows or not self._session.runner.paused or not can_place_birds(self._session):
            return None
        return bird if is_under_pointer(bird, frame, viewport) else None
