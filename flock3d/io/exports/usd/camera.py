"""The animated camera of a USD shot."""

import numpy as np
from pxr import Gf, Usd, UsdGeom

from flock3d.io.exports.seams import JUMP_FRACTION, seam_jumps
from flock3d.io.exports.shots import ASPECT_RATIO, FAR_CLIP, NEAR_CLIP
from flock3d.io.exports.usd.samples import jump_samples
from flock3d.scene.camera.orbit import SENSOR_HEIGHT, Camera, Point
from flock3d.scene.settings.view import CameraSettings
from flock3d.scene.world.box import Box

LENS_UNIT = 0.1  # m; USD measures lenses in tenths of the stage's unit


class CameraWriter:
    def __init__(self, stage: Usd.Stage) -> None:
        self._prim = UsdGeom.Camera.Define(stage, "/Shot/Camera")
        self._prim.GetHorizontalApertureAttr().Set(SENSOR_HEIGHT * ASPECT_RATIO / LENS_UNIT)
        self._prim.GetVerticalApertureAttr().Set(SENSOR_HEIGHT / LENS_UNIT)
        self._prim.GetClippingRangeAttr().Set((NEAR_CLIP, FAR_CLIP))
        self._transform = self._prim.AddTransformOp()
        self._previous: Camera | None = None

    def write(self, camera: Camera, settings: CameraSettings, box: Box, time_code: float) -> None:
        self._set_transform(camera, camera.eye, time_code)
        if self._previous:
            self._write_jump(self._previous, camera, box, time_code)
        self._previous = camera
        half_height = SENSOR_HEIGHT / 2 / LENS_UNIT
        self._prim.GetFocalLengthAttr().Set(camera.focal_length / LENS_UNIT, time_code)
        self._prim.GetHorizontalApertureOffsetAttr().Set(half_height * camera.shift[0], time_code)
        self._prim.GetVerticalApertureOffsetAttr().Set(half_height * camera.shift[1], time_code)
        if settings.f_stop:
            self._prim.GetFStopAttr().Set(settings.f_stop, time_code)
            self._prim.GetFocusDistanceAttr().Set(settings.focus or camera.distance, time_code)

    def _write_jump(self, before: Camera, after: Camera, box: Box, time_code: float) -> None:
        """The camera crosses a seam when its target does, which is the bird that it follows."""
        jumps = seam_jumps(before.target[None], after.target[None], box)
        if jumps.any():
            for jump_time, eye in jump_samples(before.eye, after.eye, jumps[0], time_code).items():
                self._set_transform(before.toward(after, JUMP_FRACTION), eye, jump_time)

    def _set_transform(self, camera: Camera, eye: Point, time_code: float) -> None:
        matrix = np.block([[camera.orientation.T, np.zeros((3, 1))], [eye, 1]])
        self._transform.Set(Gf.Matrix4d(matrix), time_code)
