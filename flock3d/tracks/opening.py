"""Making a scene of whatever a user opens: a scene file, tracks, a text or a model."""

import logging
from contextlib import suppress
from pathlib import Path

from flock3d.errors import Flock3DError
from flock3d.files import beside, exists, user_path
from flock3d.meshes import FORMATS
from flock3d.scene.events import in_firing_order
from flock3d.scene.keys import Changes, flatten, plain, with_changes
from flock3d.scene.settings import Compare, Scene
from flock3d.scene.settings.place import TrackFile
from flock3d.scene.settings.species import species_of
from flock3d.scene.storage import bundled_scenes, load_scene, parse_scene, read_scene
from flock3d.tracks.arrays import TrackArrays
from flock3d.tracks.fitting import fitted
from flock3d.tracks.loading import load_arrays
from flock3d.tracks.sources import holds_tracks

TEXTS = (".txt", ".md")

log = logging.getLogger(__name__)


def open_scene(source: str, reading: Changes | None = None) -> Scene:
    """`reading` has keys of the table `tracks`, which say how to read any."""
    path, reading = user_path(source), reading or {}
    if is_tracks(source) or (reading and path.suffix.lower() in TEXTS):
        settings = with_changes(TrackFile(), {"file": path.absolute(), **reading})
        return scene_for(load_arrays(settings), settings)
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


def scene_for(tracks: TrackArrays, settings: TrackFile) -> Scene:
    """flock3d's own tracks play in the scene that made them, as it began. Any others get one to fit."""
    path = Path(settings.file)
    if tracks.is_own and tracks.scene_text:
        scene = parse_scene(tracks.scene_text, path, to_fly=False).scene
    elif tracks.is_own and settings.file and exists(beside(path)):
        scene = read_scene(beside(path), to_fly=False).scene
    else:
        scene = fitted(tracks)
        if tracks.is_own:
            log.warning(
                "The scene that made these tracks is not beside them, as %s.toml. They are measured in open space with "
                "the usual distances, which is wrong if its world wrapped.",
                path.name or "tracks.csv",
            )
    for event in in_firing_order(scene):
        if keys := [key for key in flatten(event.set) if key.startswith(("world.", "measures.")) and "plot" not in key]:
            log.warning("At %g s the run changed %s, but its tracks are measured as it began.", event.time, keys[0])
            break
    played = {"tracks": plain(settings), "playback.paused": False, "events": [], "lesson": [], "compare": Compare()}
    return with_changes(_with_latecomers(scene, tracks.species), played)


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
