"""What the pointer does in the picture besides moving the camera: selecting, dragging things, and scaring."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from imgui_bundle import ImVec2, imgui, imguizmo
from numpy.typing import ArrayLike, NDArray

from flock3d.app.camera_control import has_dragged
from flock3d.app.session import Session
from flock3d.geometry.camera import Camera
from flock3d.geometry.vectors import Scalars
from flock3d.render.gl import Size
from flock3d.scene.keys import plain
from flock3d.scene.settings import Scene
from flock3d.sim.frame import Frame, joined

gizmo = imguizmo.im_guizmo

REACH = 1.1  # font sizes; a click this near a bird or the heading position counts
HANDLES = 0.13  # of the picture's height
SCARE_KEY = imgui.Key.c


@dataclass(frozen=True, eq=False)
class View:
    """The picture's place in the window, in the pointer's units."""

    left: float
    size: Size
    camera: Camera

    @property
    def pointer(self) -> NDArray[Any]:
        """From the middle of the picture, right and up, in half heights."""
        at = imgui.get_io().mouse_pos
        return np.array([(2 * (at.x - self.left) - self.size[0]) / self.size[1], 1 - 2 * at.y / self.size[1]])

    def from_pointer(self, points: ArrayLike, radii: ArrayLike = 0) -> Scalars:
        """How far outside each ball's outline the pointer is, (N,); infinite for those behind the camera."""
        places, depths = self.camera.project(points)
        gaps = np.linalg.norm(places - self.pointer, axis=1) - np.asarray(radii) / (
            np.maximum(depths, 1e-6) * self.camera.spread
        )
        return np.where(depths > 0, gaps * self.size[1] / 2, np.inf)


class Pointer:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._handled: str | None = None  # the key of the point that has the handles
        self._pressed_on: int | None = None
        self._is_click = self._scaring = False

    def drag_things(self, view: View, in_view: bool) -> bool:
        """Show handles on the thing pointed at, and move it with them. Returns whether they have the pointer."""
        things = _movable(self._session.scene)
        was_using = self._handled in things and gizmo.is_using()
        if not was_using and not imgui.is_mouse_down(0):
            self._handled = self._pointed_at(things, view) if in_view else None
        if self._handled not in things:
            return False
        before = things[self._handled][0] - view.camera.eye
        placement = np.eye(4)
        placement[3, :3] = before
        matrices = [
            gizmo.Matrix16(each.ravel().tolist())
            for each in (*view.camera.matrices(view.size[0] / view.size[1]), placement)
        ]
        gizmo.begin_frame()
        gizmo.allow_axis_flip(False)
        gizmo.set_rect(view.left, 0, *view.size)
        gizmo.set_gizmo_size_clip_space(2 * HANDLES * view.size[1] / view.size[0])
        if gizmo.manipulate(matrices[0], matrices[1], gizmo.OPERATION.translate, gizmo.MODE.world, matrices[2]):
            moved = np.array(self._session.scene.get(self._handled)) + matrices[2].values[12:15] - before
            self._session.change({self._handled: plain(moved.round(3))})
        return was_using or gizmo.is_using()

    def select(self, frame: Frame, view: View, in_view: bool) -> None:
        """A click picks the bird that was under the pointer when the button went down, or else nobody."""
        if imgui.is_mouse_clicked(0):
            everyone = list(frame.species.values())
            ids, spans = (
                joined(everyone, "ids"),
                np.concatenate([birds.wingspans(each) for birds, each in frame.groups]),
            )
            gaps = view.from_pointer(joined(everyone, "positions"), 0.3 * spans)
            hit = gaps.min(initial=np.inf) < REACH * imgui.get_font_size()
            self._pressed_on, self._is_click = int(ids[gaps.argmin()]) if hit else None, in_view
        self._is_click &= not has_dragged(0)
        if imgui.is_mouse_released(0) and self._is_click:
            self._session.change({"look.selected": self._pressed_on})

    def scare(self, view: View, enabled: bool) -> None:
        camera, scare = view.camera, self._session.scene.scare
        if enabled and imgui.is_key_down(SCARE_KEY) and imgui.is_mouse_pos_valid():
            ray = np.append(view.pointer * camera.spread, 1) @ camera.axes
            line = {"position": camera.eye.round(3), "direction": (ray / np.linalg.norm(ray)).round(5)}
            if not scare.active or any(tuple(value) != getattr(scare, name) for name, value in line.items()):
                self._session.change({"scare": {"active": True, **line}})
            radius = scare.radius / (camera.distance * camera.spread) * view.size[1] / 2
            at = imgui.get_io().mouse_pos
            imgui.get_background_draw_list().add_circle(
                ImVec2(at.x, at.y), min(radius, view.size[1]), 0xC03C10E4, 48, thickness=2
            )
            self._scaring = True
        elif self._scaring:
            self._session.change({"scare.active": False})
            self._scaring = False

    def _pointed_at(self, things: dict[str, tuple[NDArray[Any], float]], view: View) -> str | None:
        """The handles stay while the pointer is among them, so that it can get to their tips."""
        if self._handled in things and view.from_pointer([things[self._handled][0]])[0] < 1.25 * HANDLES * view.size[1]:
            return self._handled
        gaps = {key: view.from_pointer([point], radius)[0] for key, (point, radius) in things.items()}
        return next((key for key, gap in gaps.items() if gap < REACH * imgui.get_font_size()), None)


def _movable(scene: Scene) -> dict[str, tuple[NDArray[Any], float]]:
    """By key, the middle and radius of each thing that can be dragged."""
    things = {}
    for table in ["goal", *(f"species.{name}.goal" for name in scene.species)] if scene.look.guides else []:
        goal = scene.get(table)
        if goal.weight and not any(goal.direction):
            things[f"{table}.position"] = (np.array(goal.position), 0.0)
    for index, obstacle in enumerate(scene.obstacles):
        x, y, z = obstacle.center
        middle = np.array([x, y if obstacle.shape == "sphere" else obstacle.height / 2, z])
        things[f"obstacles.{index}.center"] = (middle, obstacle.radius)
    return things
