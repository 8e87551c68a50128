"""The stage of a USD shot, which is saved as it grows. Time codes count frames from 1."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pxr import Sdf, Tf, Usd, UsdGeom

from flock3d.core.errors import Flock3DError
from flock3d.core.files.drafts import draft_folder
from flock3d.core.files.writing import atomic_write
from flock3d.io.exports.base import ExportRequest, ShotWriter
from flock3d.io.exports.shots import SpeciesModels
from flock3d.io.exports.usd.birds import Instancer
from flock3d.io.exports.usd.camera import CameraWriter
from flock3d.io.exports.usd.materials import Materials
from flock3d.io.exports.usd.scenery import SCENERY_NAMES, SceneryWriter
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.files.storage import published_text
from flock3d.scene.settings.species import FLOCK
from flock3d.sim.frame import Frame

RESERVED_NAMES = (*SCENERY_NAMES, "Materials", "Models", "Points", "Camera")  # of the children of /Shot
MAX_UNSAVED_POSES = 500_000  # birds times frames


@contextmanager
def open_usd(request: ExportRequest) -> Iterator[ShotWriter]:
    path = request.path
    with ExitStack() as files:
        draft = files.enter_context(atomic_write(path))
        folder = files.enter_context(draft_folder(draft.parent, ignore_cleanup_errors=True))
        # Only the binary format can be saved incrementally, and then frees the memory of what it has saved.
        working_file = Path(folder) / "shot.usdc"
        try:
            stage = Usd.Stage.CreateNew(str(working_file))
            # Windows cannot remove an open file. USD has no `close`, but clearing a layer releases its file.
            files.callback(stage.GetRootLayer().Clear)
            stage.GetRootLayer().customLayerData = {"scene": published_text(request.scene)}
            writer = _StageWriter(stage, request, Materials(stage, path, files))
            yield writer.write
            writer.finish()
            if path.suffix.lower() == ".usda":
                stage.GetRootLayer().Export(str(draft))
            else:
                shutil.copyfile(working_file, draft)
        except Tf.ErrorException as error:
            raise Flock3DError(f"cannot write {path}: {str(error).strip()}") from error


class _StageWriter:
    def __init__(self, stage: Usd.Stage, request: ExportRequest, materials: Materials) -> None:
        UsdGeom.SetStageUpAxis(stage, UsdGeom.Tokens.y)
        UsdGeom.SetStageMetersPerUnit(stage, 1)
        stage.SetDefaultPrim(UsdGeom.Xform.Define(stage, "/Shot").GetPrim())
        stage.SetTimeCodesPerSecond(request.fps)
        stage.SetFramesPerSecond(request.fps)
        stage.SetStartTimeCode(1)
        self._stage = stage
        self._materials = materials
        self._scenery = None if request.birds_only else SceneryWriter(stage, materials)
        self._camera = None if request.birds_only else CameraWriter(stage)
        self._instancers: dict[str, Instancer] = {}  # by species
        self._models = SpeciesModels()
        self._time_code = 0
        self._unsaved_poses = 0

    def write(self, frame: Frame, camera: Camera) -> None:
        self._time_code += 1
        self._models.add(frame)
        self._write_birds(frame)
        if self._scenery and self._camera:
            self._scenery.write(frame, self._time_code)
            self._camera.write(camera, frame.scene.camera, frame.world.box, self._time_code)
        self._stage.SetEndTimeCode(self._time_code)
        self._unsaved_poses += sum(map(len, frame.species.values()))
        if self._unsaved_poses > MAX_UNSAVED_POSES:
            self._unsaved_poses = 0
            self._stage.Save()

    def finish(self) -> None:
        for name, instancer in self._instancers.items():
            instancer.finish(self._models.species.get(name))
        self._stage.Save()

    def _write_birds(self, frame: Frame) -> None:
        no_birds = frame.birds.empty()
        for _, species in frame.groups:
            if species.name not in self._instancers:
                instancer = Instancer(self._stage, self._prim_name(species.name), species, self._materials)
                self._instancers[species.name] = instancer
                if self._time_code > 1:  # or its first sample would hold from the start of the shot
                    instancer.write(no_birds, None, frame, self._time_code - 1)
        groups = {species.name: (birds, species) for birds, species in frame.groups}
        for name, instancer in self._instancers.items():
            birds, settings = groups.get(name, (no_birds, None))
            instancer.write(birds, settings, frame, self._time_code)

    def _prim_name(self, species: str) -> str:
        """A valid identifier that nothing else in the shot has or will have."""
        name = "Birds" if species == FLOCK else species[0].upper() + species[1:]
        if not Sdf.Path.IsValidIdentifier(name):
            name = Tf.MakeValidIdentifier(name)
        while name in RESERVED_NAMES or self._stage.GetPrimAtPath(f"/Shot/{name}"):
            name += "_"
        return name
