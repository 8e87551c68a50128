"""Which animals of some tracks `look.hidden` means: text is a name as the file writes it, and a number is an id."""

import reprlib

from flock3d.core.declarations import Ids
from flock3d.core.errors import Flock3DError
from flock3d.scene.hidden import KEY
from flock3d.scene.keys import Changes
from flock3d.scene.settings import Scene
from flock3d.sim.recording.arrays import TrackArrays


def hidden_in_recording(scene: Scene, tracks: TrackArrays) -> Changes:
    """For the scene that made some tracks, which may hide a bird that lived only before or after them."""
    return {KEY: [each for each in scene.look.hidden if str(each) in tracks.ids_by_name]}


def check_hidden_tracks(hidden: Ids, tracks: TrackArrays) -> None:
    ids_by_name = tracks.ids_by_name
    ids = set(ids_by_name.values()) if hidden else set()
    for each in hidden:
        if isinstance(each, int) and ids_by_name.get(str(each), each) != each:
            raise Flock3DError(
                f'{KEY} has {each}, but the animal named "{each}" has the id {ids_by_name[str(each)]}: '
                "write the name of the one to hide, in quotes"
            )
        if each not in ids and each not in ids_by_name:
            raise Flock3DError(
                f"{KEY} has {each!r}, which is no animal of these tracks: they have {reprlib.repr(tracks.names)}"
            )
