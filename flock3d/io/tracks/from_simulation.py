"""The body of `Simulation.record`: tracks taken from a run in memory."""

import numpy as np
import pandas as pd

from flock3d.core.errors import Flock3DError
from flock3d.io.exports.tracks import columns_of, stack_columns
from flock3d.io.tracks.assembly.arrays import build_arrays
from flock3d.io.tracks.assembly.clean_table import CHANNEL_PREFIX, CleanTable
from flock3d.io.tracks.limits import MAX_ROWS
from flock3d.io.tracks.playback.hidden import hidden_in_recording
from flock3d.scene.keys import with_changes
from flock3d.scene.settings import Scene
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.frame import Units
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.recording.channels import Columns
from flock3d.sim.recording.columns import COLUMNS, NUMBERS
from flock3d.sim.recording.report import Report
from flock3d.sim.sampling import track_times
from flock3d.sim.simulation import Simulation, runs_of, scene_so_far


def record_tracks(sim: Simulation, seconds: float, fps: float) -> tuple[TrackArrays, Scene]:
    """Advance `sim`. Return its tracks, and the scene it began with, whose events are all the changes so far."""
    _check_request(sim, seconds, fps)
    dt = runs_of(sim)[0].dt
    samples = []
    row_count = 0
    for time in track_times(sim.frame.time, seconds, fps, dt):
        sim.step(round(time / dt) - runs_of(sim)[0].steps)
        columns = columns_of(sim.frame)
        samples.append((len(columns["id"]), columns))
        row_count += len(columns["id"])
        _check_row_count(row_count)  # the flock may have grown
    arrays = _to_arrays(stack_columns(samples))
    scene = scene_so_far(sim)
    return arrays, with_changes(scene, {"tracks.starts_at": arrays.first_time, **hidden_in_recording(scene, arrays)})


def _check_request(sim: Simulation, seconds: float, fps: float) -> None:
    are_numbers = all(isinstance(value, int | float | np.number) for value in (seconds, fps))
    if not (are_numbers and 0 <= seconds < 1e9 and 0 < fps < 1e9):
        raise Flock3DError(f"cannot record {seconds!r} s at {fps!r} a second: use 0 or more seconds, at a rate above 0")
    bird_count = sum(map(len, sim.frame.species.values()))
    _check_row_count(bird_count * seconds * min(fps, 1 / runs_of(sim)[0].dt))


def _check_row_count(count: float) -> None:
    if count > MAX_ROWS:
        raise Flock3DError(f"that would be over the limit of {MAX_ROWS:,} rows; lower fps, or use `flock3d run -o`")


def _to_arrays(columns: Columns) -> TrackArrays:
    table = pd.DataFrame({title if title in COLUMNS else CHANNEL_PREFIX + title: columns[title] for title in columns})
    if table.empty:
        raise Flock3DError("there are no birds to record")
    table["id"] = table["id"].astype("category").cat.rename_categories(str)
    clean = CleanTable(table.astype(dict.fromkeys(NUMBERS, float)), Units(), Report({"format": "a simulation"}))
    return build_arrays(clean, TrackFile(), "the recording")
