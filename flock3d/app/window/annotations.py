"""The lines that the window adds to the 3D picture: guides, gizmo outlines, and a radius that is being dragged."""

import numpy as np

from flock3d.app.input.pointer import Pointer
from flock3d.app.panel.form import Form
from flock3d.graphics.debug_draw import sphere
from flock3d.graphics.lines import Lines
from flock3d.graphics.overlays.guides import guide_lines
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings.species import FLOCK
from flock3d.sim.frame import Frame

TABLES_WITH_OTHER_RADII = {"obstacles", "roost", "scare", "curve"}  # not centred on a bird


class Annotations:
    def __init__(self, form: Form, pointer: Pointer) -> None:
        self._form = form
        self._pointer = pointer
        self._sphere_bird_id: int | None = None

    @property
    def cache_key(self) -> object:
        """Differs whenever `lines` would, for the same frame and camera."""
        return self._dragged_radius_key(), self._pointer.outlined

    def lines(self, frame: Frame, camera: Camera) -> list[Lines]:
        lines = self._radius_sphere(frame, camera)
        if frame.scene.look.guides is None:  # those that a scene asks for are part of its picture
            lines = lines + guide_lines(frame, camera)
        for gizmo, opacity in self._pointer.outlined.items():
            lines = lines + gizmo.outline(camera, opacity)
        return lines

    def _dragged_radius_key(self) -> str | None:
        key = self._form.active_key
        if key and key.endswith("radius") and TABLES_WITH_OTHER_RADII.isdisjoint(key.split(".")):
            return key
        return None

    def _radius_sphere(self, frame: Frame, camera: Camera) -> list[Lines]:
        """A sphere round the selected bird, or else round the one nearest the picture's centre when the drag began."""
        key = self._dragged_radius_key()
        birds = frame.species.get(_species_of_key(key)) if key else None
        if not key or not birds:
            self._sphere_bird_id = None
            return []
        if self._sphere_bird_id is None:
            screen_points, depths = camera.project(birds.positions)
            off_center = np.where(depths > 0, np.linalg.norm(screen_points, axis=1), np.inf)
            self._sphere_bird_id = int(birds.ids[np.argmin(off_center)])
        bird = frame.find(frame.scene.look.selected) or frame.find(self._sphere_bird_id)
        if not bird:
            return []
        rule = key.split(".")[-2]
        return sphere(bird.position, self._form.session.edited_scene.get(key), camera, rule)


def _species_of_key(key: str) -> str:
    table, name, *_ = key.split(".")
    return name if table == "species" else FLOCK
