"""The plate's current frame as a texture, and where it lies in the picture. The grading lays the birds over it."""

from typing import NamedTuple

import moderngl

from flock3d.engine.opengl.context import Context
from flock3d.graphics.view import View
from flock3d.scene.camera.files import latest_track
from flock3d.scene.plates.loading import plate_frame
from flock3d.scene.plates.plate import Plate
from flock3d.scene.settings import Scene

MAX_UNFILTERED_REDUCTION = 1.5  # a plate that is shrunk more gets mipmaps


class PlacedPlate(NamedTuple):
    texture: moderngl.Texture  # its top row is at v = 0
    scale: tuple[float, float]  # the picture's width and height over the plate's; the two share their centre


class PlateTexture:
    def __init__(self, gl: Context) -> None:
        self._gl = gl
        self._texture = gl.texture((1, 1), 3)
        self._uploaded: tuple[Plate, int, bool] | None = None

    def place(self, scene: Scene, scene_time: float, view: View) -> PlacedPlate:
        """It fills the side whose field of view the camera keeps, and so stays aligned with the scene."""
        plate, index = plate_frame(scene, scene_time)
        widening = view.aspect * plate.size[1] / plate.size[0]
        keeps_width = scene.camera.file and latest_track(scene.camera.file)(0).aspect
        scale = (1.0, 1 / widening) if keeps_width else (widening, 1.0)
        is_reduced = plate.size[1] * scale[1] > MAX_UNFILTERED_REDUCTION * view.size[1]
        if (plate, index, is_reduced) != self._uploaded:
            self._upload(plate, index, is_reduced)
        return PlacedPlate(self._texture, scale)

    def _upload(self, plate: Plate, index: int, is_reduced: bool) -> None:
        pixels = plate.read(index)
        self._texture.release()
        self._texture = self._gl.texture((pixels.shape[1], pixels.shape[0]), 3, pixels)
        self._texture.repeat_x = self._texture.repeat_y = False
        if is_reduced:
            self._texture.build_mipmaps()
        self._uploaded = (plate, index, is_reduced)
