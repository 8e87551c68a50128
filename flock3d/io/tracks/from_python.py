"""The body of `flock3d.load_tracks`: tracks from paths or a DataFrame, with settings given as keywords."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from flock3d.core.errors import Flock3DError
from flock3d.core.files.paths import is_path
from flock3d.io.tracks.assembly.arrays import build_arrays
from flock3d.io.tracks.assembly.pipeline import read_data_frame
from flock3d.io.tracks.loading import Z_UP_HINT, load_arrays
from flock3d.io.tracks.playback.track_scenes import period_in, scene_for
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.recording.arrays import TrackArrays

log = logging.getLogger(__name__)


def load_source(source: object, keywords: Mapping[str, Any], wrap: Sequence[float] | None) -> tuple[TrackArrays, Scene]:
    """The tracks, and the scene to measure them in. `keywords` are keys of the table `tracks`; None means unset."""
    given = {key: value for key, value in keywords.items() if value is not None}
    settings = with_changes(TrackFile(), given)
    world = {} if wrap is None else {"world.boundary": "wrap", "world.size": wrap}
    if isinstance(source, pd.DataFrame):
        arrays = build_arrays(read_data_frame(source, settings), settings, "the DataFrame", period_in(world))
    else:
        first, *others = _as_paths(source)
        settings = with_changes(settings, {"file": first, "more_files": others})
        arrays = load_arrays(settings, period_in(world))
    if arrays.seems_z_up and "up" not in given:
        log.warning('%s If so, add up="z".', Z_UP_HINT)
    return arrays, with_changes(scene_for(arrays, settings, world), world)


def _as_paths(source: object) -> list[object]:
    paths = list(source) if isinstance(source, Iterable) and not is_path(source) else [source]
    if not (paths and all(map(is_path, paths))):
        raise Flock3DError("load_tracks takes a file, a folder, a list of files or a DataFrame")
    return paths
