"""The last stage: from a clean table to `TrackArrays`, with y up, deriving whatever the table lacks."""

import logging
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from flock3d.behaviors.columns import State
from flock3d.core.errors import Flock3DError
from flock3d.engine.vectors import length
from flock3d.geometry.vectors import Indices, Mask, Vectors, column
from flock3d.io.tracks.assembly.clean_table import CHANNEL_PREFIX, CleanTable, channel_keys
from flock3d.io.tracks.assembly.kinematics import Period, derive_headings, derive_ups, differentiate, displacements
from flock3d.io.tracks.assembly.plausibility import are_velocities_usable, warn_of_assumed_units, warn_of_jumps
from flock3d.io.tracks.parsing.roles import NATIVE_SIGNATURE
from flock3d.scene.animal_scale import MIN_BIRD_SPEED
from flock3d.scene.files.renaming import allowed_name
from flock3d.scene.settings.species import is_species_name
from flock3d.scene.settings.tracks import TrackFile
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.recording.channels import Channels, as_stored, channels_of_columns
from flock3d.sim.recording.columns import SPECIES_BY_KIND, WING_COLUMNS
from flock3d.sim.recording.report import Report

MAX_LOWEST_HEIGHT = 30.0  # m; birds whose lowest point is above this, or underground, are moved to half of it
EARTH_RADIUS = 6_371_000.0  # m

log = logging.getLogger(__name__)


class _Axes(NamedTuple):
    """The axis of the file that becomes each of ours, where y is up. It may be negated, or empty for all zeros."""

    x: str
    y: str
    z: str


def build_arrays(table: CleanTable, settings: TrackFile, name: str, period: Period = None) -> TrackArrays:
    """`name` is the file's, for messages. The report is completed, and its warnings are logged."""
    report = table.report
    axes = _choose_axes(table, settings)
    is_native = set(NATIVE_SIGNATURE) <= set(table.rows.columns)

    ids, names, track_indices = _number_tracks(table.rows["id"].cat.remove_unused_categories())
    order = np.lexsort((table.rows["t"], track_indices))
    rows = table.rows.iloc[order]
    track_indices = track_indices[order]
    first_samples = np.searchsorted(track_indices, np.arange(len(ids)))
    times = (rows["t"] - rows["t"].min()).to_numpy().round(9)
    median_steps = rows["t"].groupby(track_indices).diff().groupby(track_indices).median()
    intervals = median_steps.fillna(median_steps.median() if median_steps.notna().any() else 1.0).to_numpy()

    positions = _read_vectors(rows, "", axes)
    assert positions is not None
    moves = displacements(positions, period)
    velocities, has_velocity = differentiate(moves, times, track_indices, intervals)
    given_velocities = _read_vectors(rows, "v", axes)
    is_trusted = is_native or "vx" in settings.by_role
    if given_velocities is not None and (
        is_trusted or are_velocities_usable(table, given_velocities, velocities, name)
    ):
        velocities, has_velocity = _prefer_given(given_velocities, velocities, has_velocity, report)
    else:
        report.interpretations["velocity"] = "from the positions, by central differences within each unbroken run"
    if not has_velocity.any():
        raise Flock3DError(f"{name}: no animal has two samples, and there are no vx, vy and vz, so nothing moves")

    if not is_native:
        warn_of_jumps(table, rows.index.to_numpy(), moves, times, track_indices)
    if given_velocities is None:  # velocities that agree with the moves confirm both units
        warn_of_assumed_units(table)
    y_direction = "down" if table.y_is_down else "up"
    report.interpretations["up"] = axes.y or f"none: they are seen from above, with y running {y_direction} the picture"
    report.note_dropped(int((~has_velocity).sum()), "samples between two gaps, from speeds and headings only")
    for warning in report.warnings:
        log.warning("%s: %s", Path(name).name, str(warning), extra={"terminal_only": True})

    median_speed = float(np.median(length(velocities)))
    is_birdlike = is_native or (table.units == ("m", "s") and median_speed > MIN_BIRD_SPEED)
    ups = _if_complete(_read_vectors(rows, "u", axes)) if is_native else None
    if ups is None:
        accelerations, _ = differentiate(np.diff(velocities), times, track_indices, intervals)
        ups = derive_ups(accelerations, banks=is_birdlike)
    headings = _if_complete(_read_vectors(rows, "h", axes)) if is_native else None
    if headings is None:
        headings = derive_headings(velocities, first_samples, median_speed)

    channels = _read_channels(rows)
    if channels:
        report.interpretations["state"] = ", ".join(channels)
    has_wings = is_native and set(WING_COLUMNS) <= set(rows.columns)
    kinds = list(SPECIES_BY_KIND) + (_further_kinds(rows["kind"]) if is_native else [])
    origin = np.zeros((3, 1)) if is_native else _choose_origin(positions, is_birdlike)
    x_range, y_range, z_range = np.ptp(positions, axis=1)
    return TrackArrays(
        ids=ids,
        names=names,
        species=[allowed_name(SPECIES_BY_KIND.get(kind, kind)) for kind in kinds],
        species_indices=_encode(rows, "kind", [kind.lower() for kind in kinds])[first_samples],
        intervals=intervals,
        track_indices=track_indices,
        times=times,
        positions=positions - origin,
        velocities=velocities,
        has_velocity=has_velocity,
        headings=headings.astype(np.float32),
        ups=ups.astype(np.float32),
        states=_encode(rows, "state", [state.name.lower() for state in State]),
        wings=_if_complete(rows[list(WING_COLUMNS)].to_numpy(np.float32).T) if has_wings else None,
        channels=channels,
        first_time=float(rows["t"].min()),
        origin=origin,
        earth_center=column((0, -EARTH_RADIUS, 0)) - origin if table.is_topocentric else None,
        units=table.units,
        report=report,
        is_native=is_native,
        is_birdlike=is_birdlike,
        # Birds range much further over the ground than up and down.
        seems_z_up=bool(axes.y == "y" and not is_native and min(x_range, y_range) > 3 * z_range),
        scene_text=table.scene_text,
    )


def _choose_axes(table: CleanTable, settings: TrackFile) -> _Axes:
    if "z" not in table.rows:  # flat tracks are seen from above
        return _Axes("x", "", "y" if table.y_is_down else "-y")
    return _Axes("x", "z", "-y") if table.z_is_up or settings.up == "z" else _Axes("x", "y", "z")


def _read_vectors(rows: pd.DataFrame, prefix: str, axes: _Axes) -> Vectors | None:
    """The columns such as vx, vy and vz, as (3, R) with y up; None if the table lacks any."""
    components = []
    for axis in axes:
        title = prefix + axis.removeprefix("-")
        if not axis:
            components.append(np.zeros(len(rows)))
        elif title not in rows:
            return None
        else:
            values = rows[title].to_numpy(float)
            components.append(0 - values if axis.startswith("-") else values)  # unary minus would give -0.0
    return np.array(components)


def _read_channels(rows: pd.DataFrame) -> Channels:
    titles = {key.removeprefix(CHANNEL_PREFIX): key for key in channel_keys(rows)}
    return channels_of_columns({title: as_stored(title, rows[key].to_numpy(float)) for title, key in titles.items()})


def _prefer_given(given: Vectors, derived: Vectors, has_derived: Mask, report: Report) -> tuple[Vectors, Mask]:
    is_given = ~np.isnan(given).any(axis=0)
    report.interpretations["velocity"] = "the file's" if is_given.all() else "the file's, or else from the positions"
    return np.where(is_given, given, derived), has_derived | is_given


def _if_complete(values: Vectors | None) -> Vectors | None:
    return None if values is None or np.isnan(values).any() else values


def _number_tracks(id_cells: pd.Series) -> tuple[Indices, list[str], Indices]:
    """Ascending integer ids, their names, and each row's index into them.

    The ids are the names themselves if all are distinct whole numbers, and otherwise their alphabetical ranks.
    """
    names = list(id_cells.cat.categories)
    numbers = [int(name) for name in names if name.isdecimal() and len(name) < 18]
    ids = np.array(numbers if len(set(numbers)) == len(names) else np.argsort(np.argsort(names)))
    order = np.argsort(ids)
    track_indices = np.argsort(order).astype(np.int32)[id_cells.cat.codes]
    return ids[order], [names[index] for index in order], track_indices


def _further_kinds(kind_cells: pd.Series) -> list[str]:
    """The kinds that are names of species. Any other word counts as a bird of the flock."""
    words = (str(each).strip() for each in kind_cells.astype("category").cat.categories)
    return list({word.lower(): word for word in words if is_species_name(word)}.values())


def _encode(rows: pd.DataFrame, title: str, vocabulary: list[str]) -> Indices:
    """Each row's index into a lower-case vocabulary; 0 for any other word, or if there is no such column."""
    if title not in rows:
        return np.zeros(len(rows), np.int8)
    cells = rows[title].astype("category").cat
    words = [str(each).strip().lower() for each in cells.categories]
    words.append("")  # for missing cells, whose code is -1
    indices: Indices = np.array([vocabulary.index(word) if word in vocabulary else 0 for word in words], np.int8)
    return indices.take(np.asarray(cells.codes))


def _choose_origin(positions: Vectors, is_birdlike: bool) -> Vectors:
    """The point, (3, 1) m, that centres the tracks above the ground. Map coordinates are too large for float32."""
    low = positions.min(axis=1, keepdims=True)
    high = positions.max(axis=1, keepdims=True)
    origin: Vectors = (low + high) / 2
    if not is_birdlike:
        origin[1] = low[1] - 0.01 * (high - low).max()
    elif 0 <= low[1, 0] <= MAX_LOWEST_HEIGHT and high[1, 0] > 0:
        origin[1] = 0
    else:
        origin[1] = low[1] - MAX_LOWEST_HEIGHT / 2
    return origin
