"""Writing a shot as USD: instanced birds that change pose, the scenery, the ground, a sun and the camera."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pxr import Gf, Sdf, Tf, Usd, UsdGeom, UsdLux, Vt
from scipy.spatial.transform import Rotation

from flock3d.creatures import load_model
from flock3d.creatures.creature import Clip, gaits
from flock3d.errors import Flock3DError
from flock3d.files import replacing
from flock3d.formats.usd_materials import bind, is_painted, plain_material, plumage
from flock3d.geometry.camera import Camera
from flock3d.geometry.mesh import Mesh, grid_faces
from flock3d.geometry.scenery import Detail
from flock3d.geometry.vectors import Indices, Rows
from flock3d.scene.settings import Scene
from flock3d.scene.settings.flight import Model
from flock3d.scene.settings.species import FLOCK, Species
from flock3d.scene.storage import scene_text
from flock3d.sim.frame import Birds, Frame
from flock3d.world.surfaces import surfaces_of
from flock3d.world.world import World

MOST_POSES = 12  # of each clip
SCENERY = ("Wood", "Leaves", "Obstacles", "Meshes", "Materials")  # which a shot may lack
GRASS = (0.11, 0.16, 0.035)
GROUND = 5000.0  # m from its middle to each side
APERTURE = (36.0, 20.25)  # mm, for a 16:9 picture
LENS_UNITS = 100  # USD counts lenses in tenths of the stage's unit, so a millimetre is 1/100
ASPECT = APERTURE[0] / APERTURE[1]


@contextmanager
def usd_shot(path: Path, scene: Scene, fps: float) -> Iterator[Callable[[Frame, Camera], None]]:
    """Yield a function that adds the next frame, from 1. Scenery and each species' model stay as they first are."""
    if scene.text.file:
        raise Flock3DError("a flock of letters cannot be written as USD; write its tracks, or a film")
    stage = Usd.Stage.CreateInMemory()
    UsdGeom.SetStageUpAxis(stage, UsdGeom.Tokens.y)
    UsdGeom.SetStageMetersPerUnit(stage, 1)
    stage.SetDefaultPrim(UsdGeom.Xform.Define(stage, "/Shot").GetPrim())
    stage.SetTimeCodesPerSecond(fps)
    stage.SetFramesPerSecond(fps)
    stage.SetStartTimeCode(1)
    stage.GetRootLayer().customLayerData = {"scene": scene_text(scene, path)}
    lens = UsdGeom.Camera.Define(stage, "/Shot/Camera")
    placement = lens.AddTransformOp()
    with ExitStack() as files:
        draft = files.enter_context(replacing(path))
        instancers: dict[str, _Instancer] = {}

        def write(frame: Frame, camera: Camera) -> None:
            number = stage.GetEndTimeCode() + 1
            if not instancers:
                _set_up(stage, frame, lens)
                _add_meshes(stage, frame.world, path, files)
            for birds, species in frame.groups:
                if species.name not in instancers:
                    instancers[species.name] = _Instancer(
                        stage, _prim_name(stage, species.name), species.model, path, files
                    )
                    if number > 1:  # or its first sample would hold from the start
                        instancers[species.name].place(birds.none(), species, frame.time, number - 1)
                instancers[species.name].place(birds, species, frame.time, number)
            for gone in instancers.keys() - frame.species.keys():
                instancers[gone].place(frame.birds.none(), frame.groups[0][1], frame.time, number)
            placement.Set(
                Gf.Matrix4d(np.block([[camera.axes * [[1], [1], [-1]], np.zeros((3, 1))], [camera.eye, 1]])), number
            )
            lens.GetFocalLengthAttr().Set(APERTURE[1] / 2 / camera.spread / LENS_UNITS, number)
            stage.SetEndTimeCode(number)

        yield write
        try:
            stage.GetRootLayer().Export(str(draft))
        except RuntimeError as error:
            raise Flock3DError(f"cannot write {path}: {str(error).strip()}") from error


def _set_up(stage: Any, frame: Frame, lens: Any) -> None:
    lens.GetHorizontalApertureAttr().Set(APERTURE[0] / LENS_UNITS)
    lens.GetVerticalApertureAttr().Set(APERTURE[1] / LENS_UNITS)
    lens.GetClippingRangeAttr().Set((0.05, 4 * GROUND))
    sun = UsdLux.DistantLight.Define(stage, "/Shot/Sun")
    sun.GetIntensityAttr().Set(2.0)
    sun.GetNormalizeAttr().Set(True)  # or that is the luminance of its small disc, which lights next to nothing
    sun.AddRotateXYZOp().Set((-40, -60, 0))
    corners = GROUND * np.array([(-1, 0, -1), (-1, 0, 1), (1, 0, -1), (1, 0, 1)])
    ground = _mesh(stage, "/Shot/Ground", corners, np.tile((0, 1, 0), (4, 1)), grid_faces(2, 2)[:, ::-1])
    bind(ground, plain_material(stage, "grass", GRASS))
    for name, surface in surfaces_of(frame.world, Detail.NEAR).items():
        if len(surface.faces):
            mesh = _mesh(stage, f"/Shot/{name.title()}", surface.positions, surface.normals, surface.faces)
            bind(mesh, plain_material(stage, name, tuple(surface.colors[:, :3].mean(axis=0))))


def _add_meshes(stage: Any, world: World, path: Path, files: ExitStack) -> None:
    shown = [prop for prop in world.props if prop.settings.draw != "hidden"]
    materials = {
        shape: [plumage(stage, f"mesh{number}_{at}", piece, path, files) for at, piece in enumerate(shape.pieces)]
        for number, shape in enumerate(dict.fromkeys(prop.shape for prop in shown))
    }
    for number, prop in enumerate(shown):
        UsdGeom.Scope.Define(stage, "/Shot/Meshes")
        holder = UsdGeom.Xform.Define(stage, f"/Shot/Meshes/Mesh{number}")
        holder.AddTransformOp().Set(Gf.Matrix4d(np.column_stack([prop.placement.T, (0, 0, 0, 1)])))
        for at, (piece, material) in enumerate(zip(prop.shape.pieces, materials[prop.shape], strict=True)):
            _textured(stage, f"{holder.GetPath()}/Piece{at}", piece, material)


def _prim_name(stage: Any, species: str) -> str:
    """One that is valid, and that nothing else in the shot has or will have."""
    name = "Birds" if species == FLOCK else species[0].upper() + species[1:]
    name = name if Sdf.Path.IsValidIdentifier(name) else Tf.MakeValidIdentifier(name)
    while name in SCENERY or stage.GetPrimAtPath(f"/Shot/{name}"):
        name += "_"
    return name


class _Instancer:
    """A species, and a prototype for each of its poses."""

    def __init__(self, stage: Any, name: str, model: Model, path: Path, files: ExitStack) -> None:
        self._prim, self._creature = UsdGeom.PointInstancer.Define(stage, f"/Shot/{name}"), load_model(model)
        self._frames = sorted({frame for clip in self._creature.clips for frame in _frames_of(clip)})
        pieces = self._creature.levels[0]
        materials = [plumage(stage, f"{name.lower()}_{at}", piece, path, files) for at, piece in enumerate(pieces)]
        UsdGeom.Scope.Define(stage, f"/Shot/{name}/Poses")
        for number, frame in enumerate(self._frames):
            prototype = UsdGeom.Xform.Define(stage, f"/Shot/{name}/Poses/Pose{number:02}").GetPath()
            self._prim.CreatePrototypesRel().AddTarget(prototype)
            for index, (piece, material) in enumerate(zip(pieces, materials, strict=True)):
                posed = replace(piece, positions=piece.poses[:, frame], normals=piece.pose_normals[:, frame])
                _textured(stage, f"{prototype}/Piece{index}", posed, material)

    def place(self, birds: Birds, species: Species, time: float, number: float) -> None:
        nearest, frames = np.rint(gaits(birds)), np.zeros(len(birds), int)
        for gait, clip in enumerate(self._creature.clips):
            kept = _frames_of(clip)
            steps = np.rint(clip.phases(birds, species.model.size, time) * len(kept)).astype(int)
            frames[nearest == gait] = kept.take(steps[nearest == gait], mode="wrap")
        _place(self._prim, birds, species, np.searchsorted(self._frames, frames), number)


def _frames_of(clip: Clip) -> Indices:
    kept = min(clip.count, MOST_POSES)
    return np.linspace(clip.first, clip.first + clip.count, kept, endpoint=False, dtype=int)


def _textured(stage: Any, place: str, piece: Mesh, material: Any) -> None:
    mesh = _mesh(stage, place, piece.positions, piece.normals, piece.faces, piece.two_sided)
    uvs = UsdGeom.PrimvarsAPI(mesh).CreatePrimvar("st", Sdf.ValueTypeNames.TexCoord2fArray, "vertex")
    uvs.Set(Vt.Vec2fArray.FromNumpy(np.ascontiguousarray(piece.uvs, np.float32)))
    if is_painted(piece):
        mesh.CreateDisplayColorPrimvar("vertex").Set(_vectors(piece.colors[:, :3]))
    bind(mesh, material)


def _place(instancer: Any, birds: Birds, species: Species, poses: Indices, number: float) -> None:
    turns = np.stack([np.cross(birds.ups, birds.headings), birds.ups, birds.headings], axis=2).astype(float)
    quaternions = Rotation.from_matrix(turns).as_quat() if len(birds) else np.zeros((0, 4))
    instancer.GetIdsAttr().Set(Vt.Int64Array.FromNumpy(np.array(birds.ids, np.int64)), number)
    instancer.GetProtoIndicesAttr().Set(Vt.IntArray.FromNumpy(poses.astype(np.int32)), number)
    instancer.GetPositionsAttr().Set(_vectors(birds.positions), number)
    instancer.GetVelocitiesAttr().Set(_vectors(birds.velocities), number)
    instancer.GetScalesAttr().Set(_vectors(np.tile(birds.wingspans(species)[:, None], 3)), number)
    instancer.GetOrientationsAttr().Set(Vt.QuathArray.FromNumpy(quaternions.astype(np.float16)), number)
    extent = instancer.ComputeExtentAtTime(number, number) if len(birds) else _vectors(np.zeros((2, 3)))
    instancer.GetExtentAttr().Set(extent, number)


def _vectors(rows: Rows) -> Any:
    return Vt.Vec3fArray.FromNumpy(np.ascontiguousarray(rows, np.float32))


def _mesh(stage: Any, place: str, points: Rows, normals: Rows, faces: Indices, two_sided: bool = True) -> Any:
    mesh = UsdGeom.Mesh.Define(stage, place)
    mesh.CreatePointsAttr(_vectors(points))
    mesh.CreateExtentAttr(_vectors(np.array([points.min(axis=0), points.max(axis=0)])))
    mesh.CreateDoubleSidedAttr(two_sided)
    mesh.CreateNormalsAttr(_vectors(normals))
    mesh.CreateFaceVertexCountsAttr([3] * len(faces))
    mesh.CreateFaceVertexIndicesAttr(faces.ravel().tolist())
    mesh.CreateSubdivisionSchemeAttr(UsdGeom.Tokens.none)
    return mesh
