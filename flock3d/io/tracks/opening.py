"""Making a scene of whatever a user opens: a scene, tracks, a text or a model."""

import tomllib
from collections.abc import Callable
from pathlib import Path

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import exists, user_path
from flock3d.core.files.reading import read_text
from flock3d.geometry.models import FORMATS
from flock3d.io.foreign_files import explain_foreign, explain_unknown
from flock3d.io.tracks.discovery import holds_tracks
from flock3d.io.tracks.loading import load_arrays
from flock3d.io.tracks.playback.track_scenes import period_in, scene_for
from flock3d.scene.files.storage import MAX_MEGABYTES, bundled_scenes, load_scene
from flock3d.scene.keys import Changes, with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.recording.arrays import TrackArrays

TEXT_SUFFIXES = (".txt", ".md")  # of the files whose letters can fly as a flock


def open_scene(source: str, track_options: Changes | None = None, changes: Changes | None = None) -> Scene:
    """`track_options` has keys of the scene's table `tracks`. For `changes`, see `open_tracks`."""
    path = user_path(source)
    suffix = path.suffix.lower()
    track_options = track_options or {}
    if is_tracks(source) or (track_options and suffix in TEXT_SUFFIXES):
        settings = with_changes(TrackFile(), {"file": path.absolute(), **track_options})
        _, scene = open_tracks(settings, changes or {})
        return scene
    if suffix in TEXT_SUFFIXES:
        return load_scene("notebook", {"text.file": str(path.absolute())})
    if suffix in FORMATS:
        return load_scene("meadow", {"flock.model.path": str(path.absolute())})
    is_other_file = suffix not in ("", ".toml") and exists(path)
    if is_other_file and (explain_foreign(path) or not _is_toml(path)):
        raise Flock3DError(explain_unknown(path))
    return load_scene(source, {"tracks": track_options})


def _is_toml(path: Path) -> bool:
    """A scene may have any suffix."""
    try:
        tomllib.loads(read_text(path, MAX_MEGABYTES))
    except (Flock3DError, ValueError, RecursionError):
        return False
    return True


def is_tracks(source: str) -> bool:
    """The name of a scene means that scene, even if a folder has the same name."""
    path = user_path(source)
    names_a_scene = source in bundled_scenes() or (not path.suffix and exists(user_path(f"{source}.toml")))
    return not names_a_scene and holds_tracks(path)


def open_tracks(
    settings: TrackFile, changes: Changes, progress: Callable[[float], object] = lambda _: None
) -> tuple[TrackArrays, Scene]:
    """`changes` are those that the caller will make to the scene, by dotted key. Some affect how tracks are read."""
    track_changes = {key: value for key, value in changes.items() if key.startswith("tracks.")}
    settings = with_changes(Scene(tracks=settings), track_changes).tracks
    arrays = load_arrays(settings, period_in(changes), progress)
    return arrays, scene_for(arrays, settings, changes)
