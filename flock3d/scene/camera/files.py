"""Reading a moving camera, with its roll and its lens, from glTF or USD."""

import math
from codecs import BOM_UTF8
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.core.files import check_readable, user_path
from flock3d.geometry.models import MOST_MEGABYTES
from flock3d.geometry.models.revisions import Revision, revision_of

GLTF, USD = (".glb", ".gltf"), (".usd", ".usda", ".usdc", ".usdz")
LONGEST_FRAME = 0.1  # s
Z_UP = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])  # to y up


class Take(NamedTuple):
    """The camera at one moment."""

    placement: NDArray[Any]  # (4, 4), for columns; it looks along its own -z
    spread: float  # half the picture's height, one metre from the eye, m
    aspect: float | None  # of the picture that it was made for
    shift: tuple[float, float] = (0.0, 0.0)  # of the lens, in half heights of that picture


Track = Callable[[float], Take]  # by the seconds from its first frame

_last_read: dict[str, Track] = {}


def load_track(name: str) -> Track:
    path = user_path(name)
    if path.suffix.lower() not in GLTF + USD:
        raise Flock3DError(f"'{name}' is not a camera: use a file that ends in {', '.join(GLTF + USD)}")
    check_readable(path, MOST_MEGABYTES)
    _last_read[name] = _read(path.absolute(), revision_of(path))
    return _last_read[name]


def latest_track(name: str) -> Track:
    """It follows the file as that is exported again, and rides out the time in which it is gone or half written."""
    try:
        return load_track(name)
    except Flock3DError:
        if name not in _last_read:
            raise
        return _last_read[name]


@lru_cache(maxsize=4)
def _read(path: Path, _revision: Revision) -> Track:
    try:
        tracks = _in_gltf(path) if path.suffix.lower() in GLTF else _in_usd(path)
        if not tracks:
            raise Flock3DError("it has no camera with a perspective; in Blender's glTF export, tick Data, Cameras")
        if len(tracks) > 1:
            names = ", ".join(f'"{name}"' for name, _ in tracks)
            raise Flock3DError(f"it has {len(tracks)} cameras, {names}; export the one to follow alone")
        ((_, track),) = tracks
        first = track(0)
        if not (np.isfinite(first.placement).all() and np.linalg.det(first.placement) and 0 < first.spread < 1e3):
            raise Flock3DError("its place or its lens is not a usable number")
    except Flock3DError as error:
        raise Flock3DError(f"cannot use the camera {path}: {error}") from error
    except Exception as error:  # each reader fails in its own way
        is_missing = isinstance(error, FileNotFoundError)
        reason = f"{error} is not in its folder" if is_missing else "it is damaged or not what its name says"
        raise Flock3DError(f"cannot read the camera {path}: {reason}") from error
    return track


def _in_gltf(path: Path) -> list[tuple[str, Track]]:
    """Each perspective camera, with its name."""
    from flock3d.geometry.models.assets import Assets
    from flock3d.geometry.models.gltf_data import POINTER, Document
    from flock3d.geometry.models.rig import Animation, Rig, channel_of

    document = Document(path.read_bytes().removeprefix(BOM_UTF8), Assets(path))
    if not document.tree.cameras:
        return []
    tree, rig = document.tree, Rig(document)
    # Blender gives each object's action an animation of its own.
    moves = {key: channel for each in rig.animations.values() for key, channel in each.channels.items()}
    lenses = {
        pointer["pointer"]: channel_of(each.samplers[played.sampler], document)
        for each in tree.animations
        for played in each.channels
        if (pointer := (played.target.extensions or {}).get(POINTER))
    }
    # It also puts frame 1 one frame after time 0.
    times = np.unique(np.concatenate([[0], *(each.times for each in (*moves.values(), *lenses.values()))]))
    begins_late = all(each.times[0] > 0 for each in (*moves.values(), *lenses.values()))
    frame = float(np.diff(times).min(initial=np.inf))
    first = frame if begins_late and frame <= LONGEST_FRAME else 0.0

    def track_of(index: int) -> Track:
        number = tree.nodes[index].camera
        lens, zoom = tree.cameras[number].perspective, lenses.get(f"/cameras/{number}/perspective/yfov")

        def track(time: float) -> Take:
            now = np.array([first + time])
            angle = zoom.at(now, False)[0, 0] if zoom else lens.yfov
            return Take(rig.placement(index, Animation(moves), now)[0], math.tan(angle / 2), lens.aspectRatio)

        return track

    return [
        (node.name or f"node {index}", track_of(index))
        for index, node in enumerate(tree.nodes)
        if node.camera is not None and tree.cameras[node.camera].perspective
    ]


def _in_usd(path: Path) -> list[tuple[str, Track]]:
    require("usd", "USD")
    from pxr import Sdf, Usd, UsdGeom

    # Another layer could be anywhere, so only this one is read.
    layer = Sdf.Layer.OpenAsAnonymous(str(path))
    if any(layer.GetCompositionAssetDependencies()):  # a reference within the file has an empty name
        raise Flock3DError("it refers to other files; flatten it, or export the camera alone")
    stage = Usd.Stage.Open(layer)
    meters = UsdGeom.GetStageMetersPerUnit(stage)
    to_world = np.diag([meters] * 3 + [1]) @ (Z_UP if UsdGeom.GetStageUpAxis(stage) == "Z" else np.eye(4))

    def track_of(camera: Any) -> Track:
        def track(time: float) -> Take:
            now = stage.GetStartTimeCode() + time * stage.GetTimeCodesPerSecond()
            lens = camera.GetCamera(now)
            half = lens.verticalAperture / 2
            shift = (lens.horizontalApertureOffset / half, lens.verticalApertureOffset / half)
            return Take(to_world @ np.array(lens.transform).T, half / lens.focalLength, lens.aspectRatio, shift)

        return track

    cameras = (UsdGeom.Camera(prim) for prim in stage.Traverse() if prim.IsA(UsdGeom.Camera))
    return [
        (str(each.GetPath()), track_of(each)) for each in cameras if each.GetProjectionAttr().Get() == "perspective"
    ]
