"""Writing a shot as USD: instanced birds, the scenery and the camera."""

import itertools
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from pxr import Gf, Sdf, Tf, Usd, UsdGeom

from flock3d.core.errors import Flock3DError
from flock3d.core.files import draft_folder, replacing
from flock3d.io.exports.seams import JUMP_AT, jumps_between
from flock3d.io.exports.shots import ASPECT, AddFrame, Cast
from flock3d.io.exports.usd import scenery
from flock3d.io.exports.usd.birds import Instancer
from flock3d.io.exports.usd.materials import Materials
from flock3d.io.exports.usd.prims import jump_samples
from flock3d.scene.camera.orbit import Camera, Point
from flock3d.scene.files.storage import published_text
from flock3d.scene.settings import Scene
from flock3d.scene.settings.species import FLOCK
from flock3d.scene.world.box import Box
from flock3d.sim.frame import Frame

TAKEN = (*scenery.NAMES, "Materials", "Models", "Points", "Camera")
APERTURE = 36.0  # mm across
LENS_UNITS = 100  # USD counts lenses in tenths of the stage's unit, so a millimetre is 1/100
MOST_HELD = 500_000  # birds times frames, before they go to the disk


@contextmanager
def usd_shot(path: Path, scene: Scene, fps: float, alone: bool = False) -> Iterator[AddFrame]:
    """Yield a function that adds the next frame, from 1."""
    with ExitStack() as files:
        draft = files.enter_context(replacing(path))
        folder = files.enter_context(draft_folder(draft.parent, ignore_cleanup_errors=True))
        try:
            # Only the binary format can be saved as it grows, and then lets go of what it has saved.
            stage = Usd.Stage.CreateNew(str(growing := Path(folder) / "shot.usdc"))
            # Windows removes no file that is open. USD has no `close`, but a layer that is cleared lets go of its file.
            files.callback(stage.GetRootLayer().Clear)
            stage.GetRootLayer().customLayerData = {"scene": published_text(scene)}
            shot = _Shot(stage, fps, Materials(stage, path, files), alone)
            yield shot.add
            shot.finish()
            if path.suffix.lower() == ".usda":
                stage.GetRootLayer().Export(str(draft))
            else:
                shutil.copyfile(growing, draft)
        except Tf.ErrorException as error:
            raise Flock3DError(f"cannot write {path}: {str(error).strip()}") from error


class _Shot:
    def __init__(self, stage: Any, fps: float, materials: Materials, alone: bool) -> None:
        UsdGeom.SetStageUpAxis(stage, UsdGeom.Tokens.y)
        UsdGeom.SetStageMetersPerUnit(stage, 1)
        stage.SetDefaultPrim(UsdGeom.Xform.Define(stage, "/Shot").GetPrim())
        stage.SetTimeCodesPerSecond(fps)
        stage.SetFramesPerSecond(fps)
        stage.SetStartTimeCode(1)
        self._stage, self._materials, self._numbers = stage, materials, itertools.count(1)
        self._scenery = None if alone else scenery.Scenery(stage, materials)
        self._lens = None if alone else _Lens(stage)
        self._instancers: dict[str, Instancer] = {}
        self._cast, self._held = Cast(), 0

    def add(self, frame: Frame, camera: Camera) -> None:
        number, nobody = next(self._numbers), frame.birds.none()
        self._cast.add(frame)
        for _, species in frame.groups:
            if species.name not in self._instancers:
                instancer = Instancer(self._stage, self._prim_name(species.name), species, self._materials)
                self._instancers[species.name] = instancer
                if number > 1:  # or its first sample would hold from the start
                    instancer.add(nobody, None, frame, number - 1)
        groups = {species.name: (birds, species) for birds, species in frame.groups}
        for name, instancer in self._instancers.items():
            birds, settings = groups.get(name, (nobody, None))
            instancer.add(birds, settings, frame, number)
        if self._scenery and self._lens:
            self._scenery.add(frame, number)
            self._lens.add(camera, frame.world.box, number)
        self._stage.SetEndTimeCode(number)
        self._held += sum(map(len, frame.species.values()))
        if self._held > MOST_HELD:
            self._held = 0
            self._stage.Save()

    def finish(self) -> None:
        for name, instancer in self._instancers.items():
            instancer.finish(self._cast.species.get(name))
        self._stage.Save()

    def _prim_name(self, species: str) -> str:
        """One that is valid, and that nothing else in the shot has or will have."""
        name = "Birds" if species == FLOCK else species[0].upper() + species[1:]
        name = name if Sdf.Path.IsValidIdentifier(name) else Tf.MakeValidIdentifier(name)
        while name in TAKEN or self._stage.GetPrimAtPath(f"/Shot/{name}"):
            name += "_"
        return name


class _Lens:
    def __init__(self, stage: Any) -> None:
        self._camera = UsdGeom.Camera.Define(stage, "/Shot/Camera")
        self._camera.GetHorizontalApertureAttr().Set(APERTURE / LENS_UNITS)
        self._camera.GetVerticalApertureAttr().Set(APERTURE / ASPECT / LENS_UNITS)
        self._camera.GetClippingRangeAttr().Set((0.05, 4 * scenery.GROUND))
        self._placement = self._camera.AddTransformOp()
        self._before: Camera | None = None

    def add(self, camera: Camera, box: Box, number: float) -> None:
        half_height = APERTURE / ASPECT / 2 / LENS_UNITS
        self._place(camera, camera.eye, number)
        if self._before:
            self._add_jump(self._before, camera, box, number)
        self._before = camera
        self._camera.GetFocalLengthAttr().Set(half_height / camera.spread, number)
        self._camera.GetHorizontalApertureOffsetAttr().Set(half_height * camera.shift[0], number)
        self._camera.GetVerticalApertureOffsetAttr().Set(half_height * camera.shift[1], number)

    def _add_jump(self, before: Camera, after: Camera, box: Box, number: float) -> None:
        """It crosses a seam along with the bird that it follows."""
        jumps = jumps_between(before.target[None], after.target[None], box)
        if jumps.any():
            for time, eye in jump_samples(before.eye, after.eye, jumps[0], number).items():
                self._place(before.toward(after, JUMP_AT), eye, time)

    def _place(self, camera: Camera, eye: Point, time: float) -> None:
        self._placement.Set(Gf.Matrix4d(np.block([[camera.frame.T, np.zeros((3, 1))], [eye, 1]])), time)
