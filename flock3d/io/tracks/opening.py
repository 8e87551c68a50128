"""Making a scene of whatever a user opens: a scene file, tracks, a text or a model."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.core.files import beside, exists, user_path
from flock3d.geometry.models import FORMATS
from flock3d.geometry.vectors import length
from flock3d.io.tracks.discovery import holds_tracks
from flock3d.io.tracks.history import without_keys
from flock3d.io.tracks.loading import Period, load_arrays, period_of
from flock3d.io.tracks.playback.fitting import fitted
from flock3d.scene.events.schedule import in_firing_order
from flock3d.scene.files.storage import bundled_scenes, load_scene, parse_scene, read_scene
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings import Compare, Scene
from flock3d.scene.settings.place import TrackFile
from flock3d.scene.settings.species import species_of
from flock3d.sim.recording.arrays import TrackArrays

TEXTS = (".txt", ".md")

log = logging.getLogger(__name__)


def open_scene(source: str, reading: Changes | None = None, changes: Changes | None = None) -> Scene:
    """`reading` has keys of the table `tracks`, which say how to read any. For `changes`, see `open_tracks`."""
    path, reading = user_path(source), reading or {}
    if is_tracks(source) or (reading and path.suffix.lower() in TEXTS):
        return open_tracks(with_changes(TrackFile(), {"file": path.absolute(), **reading}), changes or {})[1]
    if path.suffix.lower() in TEXTS:
        return load_scene("notebook", {"text.file": str(path.absolute())})
    if path.suffix.lower() in FORMATS:
        return load_scene("meadow", {"flock.model.path": str(path.absolute())})
    return load_scene(source, {"tracks": reading})


def is_tracks(source: str) -> bool:
    """A folder that has a scene's name is not what that name means."""
    path = user_path(source)
    names_a_scene = source in bundled_scenes() or (not path.suffix and exists(user_path(f"{source}.toml")))
    return not names_a_scene and holds_tracks(path)


def open_tracks(
    settings: TrackFile, changes: Changes, progress: Callable[[float], object] = float
) -> tuple[TrackArrays, Scene]:
    """`changes` are those that the caller will make to the scene, by dotted key. Some say how to read the tracks."""
    of_tracks = {key: value for key, value in changes.items() if key.startswith("tracks.")}
    settings = with_changes(Scene(tracks=settings), of_tracks).tracks
    arrays = load_arrays(settings, period_in(changes), progress)
    return arrays, scene_for(arrays, settings, changes)


def period_in(changes: Changes) -> Period:
    of_world = {key: value for key, value in changes.items() if key.startswith("world.")}
    return period_of(with_changes(Scene(), of_world).world)


def scene_for(tracks: TrackArrays, settings: TrackFile, changes: Changes) -> Scene:
    """flock3d's own tracks play in the scene that made them, with its events. Any others get one to fit."""
    path = Path(settings.file)
    if tracks.is_own and tracks.scene_text:
        scene = parse_scene(tracks.scene_text, path, to_fly=False).scene
    elif tracks.is_own and settings.file and exists(beside(path)):
        scene = read_scene(beside(path), to_fly=False).scene
    else:
        _check_world(tracks, path, changes)
        return _playing(fitted(tracks), tracks, settings)
    return _playing(without_keys(scene, changes), tracks, settings.model_copy(update={"starts_at": tracks.first_time}))


def _playing(scene: Scene, tracks: TrackArrays, settings: TrackFile) -> Scene:
    played = {"tracks": plain(settings), "playback.paused": False, "lesson": [], "compare": Compare()}
    return with_changes(_with_latecomers(scene, tracks.species), played)


def _check_world(tracks: TrackArrays, path: Path, changes: Changes) -> None:
    """Of tracks that have no scene to say what it is."""
    name = path.name or "the DataFrame"
    how = "--set world.boundary=wrap --set world.size=X,Y,Z"
    if period_in(changes) and not any(key.startswith("world.size") for key in changes):
        raise Flock3DError(f"{name} does not say after what distance its world repeats; give {how}")
    if not tracks.is_own or "world.boundary" in changes:
        return
    missing = f"{name}: the scene that made these tracks is not beside them, as {path.name or 'tracks.csv'}.toml"
    if _crosses_a_seam(tracks):
        raise Flock3DError(f"{missing}, and they cross the seam of a wrapped world. Put it there, or give {how}")
    log.warning(
        "%s. No bird crosses a seam, so they are measured in open space, which is wrong if its world wrapped.", missing
    )


def _crosses_a_seam(tracks: TrackArrays) -> bool:
    """That is a move of over half the tracks' range, against the velocity at both its ends."""
    moves, velocities = np.diff(tracks.positions), tracks.velocities
    is_backward = (moves * velocities[:, 1:] < 0) & (moves * velocities[:, :-1] < 0)
    is_far = np.abs(moves) > np.ptp(tracks.positions, axis=1, keepdims=True) / 2
    is_too_fast = np.abs(moves) > length(velocities).max() * np.diff(tracks.times)
    return bool((is_backward & is_far & is_too_fast & (np.diff(tracks.owners) == 0)).any())


def _with_latecomers(scene: Scene, names: list[str]) -> Scene:
    """A species that the scene did not begin with is as the event that brought it made it, or else like the flock."""
    missing = [name for name in names if name not in species_of(scene)]
    scene = with_changes(scene, {f"species.{name}.count": 0 for name in missing})
    for name in missing:
        events = (flatten(event.set) for event in in_firing_order(scene))
        given = ({key: each[key] for key in each if key.startswith(f"species.{name}.")} for each in events)
        with suppress(Flock3DError):  # it may rest on other events
            scene = with_changes(scene, next(filter(None, given), {}))
    return scene
