"""Opening a plate, and checking that it has the frames that a film needs."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from flock3d.core.errors import Flock3DError
from flock3d.core.extras import require
from flock3d.core.files.paths import exists, user_path
from flock3d.geometry.models.revisions import Revision, revision_of
from flock3d.scene.plates.films import DEMUXERS, Film
from flock3d.scene.plates.pictures import PICTURE_FORMATS, ImageSequence, Still
from flock3d.scene.plates.plate import TIME_TOLERANCE, Plate
from flock3d.scene.settings import Scene

_revisions: dict[Path, Revision] = {}  # of each plate when it was last loaded


def load_plate(scene: Scene) -> Plate:
    """The scene's plate, opened anew if any of its files has changed. They are all marked as inputs."""
    require("draw", "a plate", "OpenImageIO", "av")
    path = _path_of(scene)
    plate = _open(path, revision_of(path))
    _revisions[path] = revision_of(path)  # which by now knows a folder's frames
    plate.frame_times(scene.shot.fps)  # a folder needs a rate
    return plate


def plate_frame(scene: Scene, scene_time: float) -> tuple[Plate, int]:
    """The plate as it was last loaded, which costs no look at its files, and the index of its frame at a time, s."""
    path = _path_of(scene)
    plate = _open(path, _revisions[path]) if path in _revisions else load_plate(scene)
    return plate, plate.index_at(scene_time - scene.camera_starts_at, scene.shot.fps)


def check_plate_frames(moments: Iterable[tuple[Scene, float]], may_be_at_end: bool) -> None:
    """Read the plate's frame for each scene and its time, s, and refuse one that is missing or damaged.

    A single picture is of the last moment, and so `may_be_at_end`: when the plate's last frame is just over.
    """
    frames: dict[tuple[Plate, int], None] = {}
    for scene, scene_time in moments:
        if scene.look.plate:
            frame = plate_frame(scene, scene_time)
            _check_covers(frame[0], scene, scene_time, may_be_at_end)
            frames[frame] = None
    for plate, index in frames:
        plate.read(index)


def _check_covers(plate: Plate, scene: Scene, scene_time: float, may_be_at_end: bool) -> None:
    times = plate.frame_times(scene.shot.fps)
    begins = scene.camera_starts_at
    slack = TIME_TOLERANCE if may_be_at_end else -TIME_TOLERANCE
    if times is None or -times[1] / 2 <= scene_time - begins < times[-1] + slack:
        return
    advice = (
        "Start later, or lower camera.starts_at"
        if scene_time < begins
        else "Film less of it, with shot.frames or --seconds, or raise camera.starts_at"
    )
    raise Flock3DError(
        f"the plate {plate.path} is too short: its {len(times) - 1:,} frames last from {begins:g} s to "
        f"{begins + times[-1]:.6g} s, and the picture at {scene_time:.6g} s has none. {advice}"
    )


def _path_of(scene: Scene) -> Path:
    return user_path(scene.look.plate).absolute()


@lru_cache(maxsize=4)
def _open(path: Path, revision: Revision) -> Plate:
    if exists(path) and path.is_dir():
        sequence = ImageSequence(path)
        revision.depend_on(*sequence.files)
        return sequence
    if path.suffix.lower() in PICTURE_FORMATS:
        return Still(path)
    if path.suffix.lower() in DEMUXERS:
        return Film(path)
    if not exists(path):
        raise Flock3DError(f"cannot read the plate {path}: there is no such file or folder")
    formats = ", ".join((*PICTURE_FORMATS, *DEMUXERS))
    raise Flock3DError(f"{path} is not a plate: use a folder of frames, or a file that ends in {formats}")
