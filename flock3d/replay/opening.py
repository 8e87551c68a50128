"""Making a scene of whatever a user opens: a scene file, tracks, a text or a model."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from flock3d.errors import Flock3DError
from flock3d.files import beside, exists, read_text, user_path
from flock3d.formats.models import FORMATS
from flock3d.formats.track_columns import MOST_MEGABYTES, find_header
from flock3d.geometry.vectors import length
from flock3d.replay.loading import load_tracks
from flock3d.replay.tracks import Tracks
from flock3d.scene.events import in_firing_order
from flock3d.scene.keys import flatten, with_changes
from flock3d.scene.settings import Compare, Scene
from flock3d.scene.settings.species import species_of
from flock3d.scene.storage import load_scene, parse_scene, read_scene

TRACKS = (".csv", ".tsv", ".npz")
TEXTS = (".txt", ".md")
PIGEON = 0.66  # m of wingspan


def open_scene(source: str, up: str | None = None) -> Scene:
    """`up` is the axis that points up in tracks."""
    path = user_path(source)
    if path.suffix.lower() in TRACKS or (path.suffix.lower() in TEXTS and _holds_tracks(path)):
        return scene_of_tracks(path, up)
    if path.suffix.lower() in TEXTS:
        return load_scene("notebook", {"text.file": str(path.absolute())})
    if path.suffix.lower() in FORMATS:
        return load_scene("meadow", {"flock.model.path": str(path.absolute())})
    return load_scene(source, {"tracks.up": up} if up else None)


def scene_of_tracks(path: Path, up: str | None) -> Scene:
    """flock3d's own tracks play in the scene that made them, as it began. Any others get one to fit."""
    tracks = load_tracks(path, up or "y")
    if tracks.is_own and tracks.scene_text:
        scene = parse_scene(tracks.scene_text, path, to_fly=False).scene
    elif tracks.is_own and exists(beside(path)):
        scene = read_scene(beside(path), to_fly=False).scene
    else:
        scene = _fitted(tracks)
    played = {"tracks": {"file": str(path.absolute()), "up": up or "y"}, "playback.paused": False}
    unscripted = {"events": [], "compare": Compare()}
    return with_changes(_with_latecomers(scene, tracks.species), played | unscripted)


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


def _holds_tracks(path: Path) -> bool:
    return find_header(read_text(path, MOST_MEGABYTES, any_code_page=True)) is not None


def _fitted(tracks: Tracks) -> Scene:
    """A box round the whole flight, and a camera that follows the flock closely enough to see the birds."""
    reaches = [np.quantile(length(each - each.mean(axis=1, keepdims=True)), 0.9) for each in tracks.flocks]
    radius = np.median(reaches or [0])
    size = (np.abs(tracks.positions).max(axis=1) * (2, 1.2, 2)).clip(1, 100_000).round(1)
    slowest, fastest = np.quantile(length(tracks.velocities), [0.01, 0.99]).clip(0.01, 200).astype(float).round(2)
    return with_changes(
        Scene(),
        {
            "world": {"size": size.astype(float).round(1), "boundary": "open"},
            "flock": {"min_speed": slowest, "max_speed": fastest, "model": {"path": "pigeon", "size": PIGEON}},
            "camera": {"mode": "track", "distance": round(float(max(2.6 * radius, 8)), 1), "pitch": 8},
            "look": {"trails": 2, "time_of_day": 15.5},
            "measures.plots": True,
        },
    )
