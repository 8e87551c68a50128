"""Reading an animated camera, with its roll and its lens, from glTF or USD."""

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
from flock3d.core.files.paths import user_path
from flock3d.core.files.reading import check_readable
from flock3d.geometry.models.files import GLTF_FORMATS, MAX_MEGABYTES
from flock3d.geometry.models.revisions import Revision, revision_of

USD = (".usd", ".usda", ".usdc", ".usdz")
Z_UP_TO_Y_UP = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])


class CameraSample(NamedTuple):
    """The camera at one time."""

    placement: NDArray[Any]  # (4, 4) camera to world, for column vectors; it looks along its own -z
    tan_half_fov: float  # the tangent of half the vertical field of view
    aspect: float | None  # of the picture that it was made for
    shift: tuple[float, float] = (0.0, 0.0)  # of the lens, in half heights of that picture


CameraTrack = Callable[[float], CameraSample]  # takes the seconds since its first frame

_last_loaded: dict[str, CameraTrack] = {}


def load_track(name: str) -> CameraTrack:
    path = user_path(name)
    formats = GLTF_FORMATS + USD
    if path.suffix.lower() not in formats:
        raise Flock3DError(f"'{name}' is not a camera: use a file that ends in {', '.join(formats)}")
    check_readable(path, MAX_MEGABYTES)
    _last_loaded[name] = _read(path.absolute(), revision_of(path))
    return _last_loaded[name]


def latest_track(name: str) -> CameraTrack:
    """Reload the file if it has changed. While an export leaves it missing or half written, keep the last good one."""
    try:
        return load_track(name)
    except Flock3DError:
        if name not in _last_loaded:
            raise
        return _last_loaded[name]


@lru_cache(maxsize=4)
def _read(path: Path, _revision: Revision) -> CameraTrack:
    try:
        return _only_track(_gltf_tracks(path) if path.suffix.lower() in GLTF_FORMATS else _usd_tracks(path))
    except Flock3DError as error:
        raise Flock3DError(f"cannot use the camera {path}: {error}") from error
    except FileNotFoundError as error:
        raise Flock3DError(f"cannot read the camera {path}: {error} is not in its folder") from error
    except Exception as error:  # each library fails in its own way
        raise Flock3DError(f"cannot read the camera {path}: it is damaged or not what its name says") from error


def _only_track(tracks: list[tuple[str, CameraTrack]]) -> CameraTrack:
    if not tracks:
        raise Flock3DError("it has no camera with a perspective; in Blender's glTF export, tick Data, Cameras")
    if len(tracks) > 1:
        names = ", ".join(f'"{name}"' for name, _ in tracks)
        raise Flock3DError(f"it has {len(tracks)} cameras, {names}; export only the one to follow")
    _, track = tracks[0]
    first = track(0)
    is_invertible = np.isfinite(first.placement).all() and np.linalg.det(first.placement)
    if not (is_invertible and 0 < first.tan_half_fov < 1e3):
        raise Flock3DError("its transform or its field of view is not a usable number")
    return track


def _gltf_tracks(path: Path) -> list[tuple[str, CameraTrack]]:
    """The name and the track of each perspective camera."""
    from flock3d.geometry.models.animation import Animation, read_channel  # the readers are slow to import
    from flock3d.geometry.models.assets import AssetResolver
    from flock3d.geometry.models.gltf_data import POINTER, GltfDocument
    from flock3d.geometry.models.playback import first_frame_time
    from flock3d.geometry.models.rig import Rig

    document = GltfDocument(path.read_bytes().removeprefix(BOM_UTF8), AssetResolver(path))
    tree = document.tree
    if not tree.cameras:
        return []
    rig = Rig(document)
    # Blender exports each object's action as an animation of its own, so all of them play together.
    animation = Animation({key: channel for each in rig.animations.values() for key, channel in each.channels.items()})
    channels_by_pointer = {}
    for stored in tree.animations:
        for channel in stored.channels:
            extension = (channel.target.extensions or {}).get(POINTER)
            if extension:
                channels_by_pointer[extension["pointer"]] = read_channel(stored.samplers[channel.sampler], document)
    start = first_frame_time([*animation.channels.values(), *channels_by_pointer.values()])

    def track_of(node: int) -> CameraTrack:
        camera = tree.nodes[node].camera
        lens = tree.cameras[camera].perspective
        zoom = channels_by_pointer.get(f"/cameras/{camera}/perspective/yfov")

        def track(time: float) -> CameraSample:
            times = np.array([start + time])
            field_of_view = zoom.sample(times)[0, 0] if zoom else lens.yfov
            transform = rig.placement(node, animation, times)[0]
            return CameraSample(transform, math.tan(field_of_view / 2), lens.aspectRatio)

        return track

    return [
        (node.name or f"node {index}", track_of(index))
        for index, node in enumerate(tree.nodes)
        if node.camera is not None and tree.cameras[node.camera].perspective
    ]


def _usd_tracks(path: Path) -> list[tuple[str, CameraTrack]]:
    """The path and the track of each perspective camera."""
    require("usd", "USD")
    from pxr import Sdf, Usd, UsdGeom

    # Another layer could be anywhere on the disk, so only this one is read.
    layer = Sdf.Layer.OpenAsAnonymous(str(path))
    if any(layer.GetCompositionAssetDependencies()):  # a reference within the file has an empty name
        raise Flock3DError("it refers to other files; flatten it, or export the camera alone")
    stage = Usd.Stage.Open(layer)
    meters = UsdGeom.GetStageMetersPerUnit(stage)
    to_y_up = Z_UP_TO_Y_UP if UsdGeom.GetStageUpAxis(stage) == "Z" else np.eye(4)
    to_world = np.diag([meters, meters, meters, 1]) @ to_y_up

    def track_of(camera: UsdGeom.Camera) -> CameraTrack:
        def track(time: float) -> CameraSample:
            lens = camera.GetCamera(stage.GetStartTimeCode() + time * stage.GetTimeCodesPerSecond())
            half_height = lens.verticalAperture / 2
            shift = (lens.horizontalApertureOffset / half_height, lens.verticalApertureOffset / half_height)
            transform = to_world @ np.array(lens.transform).T
            return CameraSample(transform, half_height / lens.focalLength, lens.aspectRatio, shift)

        return track

    cameras = (UsdGeom.Camera(prim) for prim in stage.Traverse() if prim.IsA(UsdGeom.Camera))
    return [
        (str(each.GetPath()), track_of(each)) for each in cameras if each.GetProjectionAttr().Get() == "perspective"
    ]
