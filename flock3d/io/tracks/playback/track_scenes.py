"""Choosing the scene that tracks play in: the one that made them, or one fitted to them."""

import logging
from contextlib import suppress
from pathlib import Path

import numpy as np

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import exists, sidecar_path
from flock3d.engine.vectors import length
from flock3d.io.tracks.assembly.kinematics import Period
from flock3d.io.tracks.history import pin_keys
from flock3d.io.tracks.loading import period_of
from flock3d.io.tracks.playback.fitting import fit_scene
from flock3d.io.tracks.playback.hidden import hidden_in_recording
from flock3d.scene.events.schedule import in_firing_order
from flock3d.scene.files.storage import parse_scene, read_scene
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings import Compare, Scene
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.recording.arrays import TrackArrays

log = logging.getLogger(__name__)


def period_in(changes: Changes) -> Period:
    """The period of the wrapped world that some changes ask for, if any."""
    world_changes = {key: value for key, value in changes.items() if key.startswith("world.")}
    return period_of(with_changes(Scene(), world_changes).world)


def scene_for(tracks: TrackArrays, settings: TrackFile, changes: Changes) -> Scene:
    """flock3d's own tracks play in the scene that made them, with its events. Any others get a fitted scene.

    `changes` are those that the caller will make to the scene. No event may undo them.
    """
    path = Path(settings.file)
    if tracks.is_native and tracks.scene_text:
        scene = parse_scene(tracks.scene_text, path, recorded=tuple(tracks.channels)).scene
    elif tracks.is_native and settings.file and exists(sidecar_path(path)):
        scene = read_scene(sidecar_path(path), recorded=tuple(tracks.channels)).scene
    else:
        _check_wrapping_is_known(tracks, path, changes)
        return _attach_tracks(fit_scene(tracks), tracks, settings)
    settings = settings.model_copy(update={"starts_at": tracks.first_time})
    return _attach_tracks(pin_keys(scene, changes), tracks, settings)


def _attach_tracks(scene: Scene, tracks: TrackArrays, settings: TrackFile) -> Scene:
    changes = {"tracks": plain(settings), "playback.paused": False, "lesson": [], "compare": Compare()}
    changes |= hidden_in_recording(scene, tracks)
    return with_changes(add_late_species(scene, tracks.species), changes)


def add_late_species(scene: Scene, names: list[str]) -> Scene:
    """Declare the species that the scene begins without, as their first event sets them, or else like the flock."""
    late_names = [name for name in names if name not in scene.all_species]
    scene = with_changes(scene, {f"species.{name}.count": 0 for name in late_names})
    for name in late_names:
        for event in in_firing_order(scene):
            changes = {key: value for key, value in flatten(event.set).items() if key.startswith(f"species.{name}.")}
            if changes:
                with suppress(Flock3DError):  # the changes may be valid only after other events
                    scene = with_changes(scene, changes)
                break
    return scene


def _check_wrapping_is_known(tracks: TrackArrays, path: Path, changes: Changes) -> None:
    """Without their scene, nothing says whether the tracks' world wrapped, and distances depend on that."""
    name = path.name or "the DataFrame"
    options = "--set world.boundary=wrap --set world.size=X,Y,Z"
    if period_in(changes) and not any(key.startswith("world.size") for key in changes):
        raise Flock3DError(f"{name} does not say after what distance its world repeats; give {options}")
    if not tracks.is_native or "world.boundary" in changes:
        return
    problem = f"{name}: the scene that made these tracks is not beside them, as {path.name or 'tracks.csv'}.toml"
    if _crosses_seam(tracks):
        raise Flock3DError(f"{problem}, and they cross the seam of a wrapped world. Put it there, or give {options}")
    log.warning(
        "%s. No bird crosses a seam, so they are measured in open space, which is wrong if its world wrapped.", problem
    )


def _crosses_seam(tracks: TrackArrays) -> bool:
    """Look for an impossibly fast move of over half the tracks' range, against the velocity at both of its ends."""
    moves = np.diff(tracks.positions)
    velocities = tracks.velocities
    is_backward = (moves * velocities[:, 1:] < 0) & (moves * velocities[:, :-1] < 0)
    is_far = np.abs(moves) > np.ptp(tracks.positions, axis=1, keepdims=True) / 2
    is_too_fast = np.abs(moves) > length(velocities).max() * np.diff(tracks.times)
    is_within_track = np.diff(tracks.track_indices) == 0
    return bool((is_backward & is_far & is_too_fast & is_within_track).any())
