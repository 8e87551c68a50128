"""Loading the tracks that a scene or a user names. The last result is cached."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from flock3d.core.files.paths import file_version, user_path
from flock3d.io.tracks.assembly.kinematics import Period
from flock3d.io.tracks.discovery import find_files
from flock3d.scene.settings import Scene
from flock3d.scene.settings.place import WorldSettings
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.recording.arrays import TrackArrays

Z_UP_HINT = "These tracks range much further in y than in z, so it may be z that points up."


class _Loaded(NamedTuple):
    arrays: TrackArrays
    period: Period

    def is_valid_for(self, period: Period) -> bool:
        """The period affects only derived velocities, and flock3d's own tracks come with theirs."""
        return period == self.period or self.arrays.is_native


_cache: dict[object, _Loaded] = {}  # at most one entry


def period_of(world: WorldSettings) -> Period:
    return world.size if world.boundary == "wrap" else None


def arrays_for(scene: Scene) -> TrackArrays:
    """Load the tracks that a scene plays."""
    return load_arrays(scene.tracks, period_of(scene.world))


def load_arrays(
    settings: TrackFile, period: Period = None, progress: Callable[[float], object] = lambda _: None
) -> TrackArrays:
    """Unchanged files give the same object again, so their warnings are logged only once."""
    paths = [user_path(each).absolute() for each in (settings.file, *settings.more_files)]
    files, skipped = find_files(paths, settings.by_role)
    key = (settings.model_copy(update={"starts_at": 0.0}), *files, *map(file_version, files))
    cached = _cache.get(key)
    if cached and cached.is_valid_for(period):
        return cached.arrays

    # These import pandas, which is slow.
    from flock3d.io.tracks.assembly.arrays import build_arrays
    from flock3d.io.tracks.assembly.pipeline import read_files

    _cache.clear()
    table = read_files(files, settings, progress)
    if skipped:
        table.report.notes.append(f"Not tracks, and passed over: {', '.join(skipped[:8])}.")
    arrays = build_arrays(table, settings, str(Path(settings.file)), period)
    _cache[key] = _Loaded(arrays, period)
    return arrays
