"""Making tracks of a table, and working out what it leaves out: velocities, headings and banking."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from flock3d.behaviors.columns import State
from flock3d.errors import Flock3DError
from flock3d.files import user_path, version_of
from flock3d.formats.tracks import SPECIES_OF_KINDS
from flock3d.geometry.vectors import (
    HORIZONTAL,
    UP,
    Indices,
    Mask,
    Scalars,
    Vectors,
    column,
    length,
    normalize,
    truncate,
)
from flock3d.scene.renaming import allowed_name
from flock3d.scene.settings.place import TrackFile
from flock3d.scene.settings.species import is_species_name
from flock3d.sim.flight import GRAVITY
from flock3d.tracks.arrays import GAP, TrackArrays
from flock3d.tracks.sources import files_of

if TYPE_CHECKING:
    from flock3d.tracks.table import Reading

LOWEST = (0.0, 30.0)  # m; a study of birds whose lowest point is not in this range is moved to the middle of it
FLYING = 3.0  # m/s; animals that are mostly slower are not drawn as birds
STEEPEST_BANK = 1.7  # its tangent
TRACE = 1e-5  # of the speeds on either side
AT_REST = 0.005  # of the usual speed
Z_SEEMS_UP = "These tracks range much further in y than in z, so it may be z that points up."

log = logging.getLogger(__name__)
_latest: dict[object, TrackArrays] = {}


def load_arrays(settings: TrackFile, progress: Callable[[float], object] = float) -> TrackArrays:
    """The same files give the same object, and their doubts are logged once."""
    files, passed_over = files_of(
        [user_path(each).absolute() for each in (settings.file, *settings.more_files)], settings.chosen
    )
    key = (settings, *files, *map(version_of, files))
    if key not in _latest:
        from flock3d.tracks.table import read_files  # pandas is slow to import

        _latest.clear()
        reading = read_files(files, settings, progress)
        if passed_over:
            reading.report.notes.append(f"Not tracks, and passed over: {', '.join(passed_over[:8])}.")
        _latest[key] = arrays_of(reading, settings.up, str(Path(settings.file)))
    return _latest[key]


def arrays_of(reading: "Reading", up: str, name: str) -> TrackArrays:
    from flock3d.tracks import doubts

    table, report = reading.table, reading.report
    axes = _axes(table, "z" if reading.z_is_up else up, reading.from_video)
    is_own = {"kind", "state", "ux", "uy", "uz"} <= set(table.columns)
    given = _vectors(table, "v", axes)
    unknown = np.ones(len(table), bool) if given is None else np.isnan(given).any(axis=0)
    if (lone := unknown & ~table["id"].duplicated(keep=False).to_numpy()).all():
        raise Flock3DError(f"{name}: no animal has two samples, and there are no vx, vy and vz, so nothing moves")
    if lone.any():
        report.doubts.append(f"Ids with one sample have no velocity, and are left out: {lone.sum():,}.")
    ids, names, owners = _numbered(table["id"][~lone].cat.remove_unused_categories())
    order = np.lexsort((table["t"][~lone], owners))
    table, owners = table.iloc[np.flatnonzero(~lone)[order]], owners[order]

    times, positions = (table["t"] - table["t"].min()).to_numpy().round(9), _vectors(table, "", axes)
    assert positions is not None
    steps = table["t"].groupby(owners).diff().groupby(owners).median()
    intervals = steps.fillna(steps.median() if steps.notna().any() else 1.0).to_numpy()
    velocities, has_velocity = _rates(positions, times, owners, intervals)
    given = _vectors(table, "v", axes)
    if given is not None and (is_own or doubts.velocities_fit(reading, given, velocities)):
        is_given = ~np.isnan(given).any(axis=0)
        velocities, has_velocity = np.where(is_given, given, velocities), has_velocity | is_given
        report.take("velocity", "the file's" + ", or else from the positions" * (not is_given.all()))
    else:
        report.take("velocity", "from the positions, by central differences within each unbroken run")
    if not is_own:
        doubts.doubt_leaps(reading, table.index.to_numpy(), positions, times, owners)
        doubts.doubt_units(reading, given is not None)
    report.take("up", _up_in_words(axes, reading.from_video))
    report.leave_out(int((~has_velocity).sum()), "samples between two gaps, from speeds and headings only")
    if has_velocity.mean() < 0.9:
        report.doubts.append(
            f"{1 - has_velocity.mean():.0%} of the samples lie between two gaps. If the rate changes, split the file."
        )
    for doubt in report.doubts:
        log.warning("%s: %s", Path(name).name, doubt)

    usual_speed = float(np.median(length(velocities)))
    flies = is_own or (reading.units == ("m", "s") and usual_speed > FLYING)
    if (ups := _vectors(table, "u", axes) if is_own else None) is None or np.isnan(ups).any():
        pulls = _rates(velocities, times, owners, intervals)[0] * HORIZONTAL / GRAVITY
        ups = UP + truncate(pulls, STEEPEST_BANK) * flies
    firsts, reach = np.searchsorted(owners, np.arange(len(ids))), np.ptp(positions, axis=1)
    kinds = list(SPECIES_OF_KINDS) + (_further_kinds(table) if is_own else [])
    origin = np.zeros((3, 1)) if is_own else _origin(positions, flies)
    return TrackArrays(
        ids=ids,
        names=names,
        species=[allowed_name(SPECIES_OF_KINDS.get(kind, kind)) for kind in kinds],
        kinds=_coded(table, "kind", [kind.lower() for kind in kinds])[firsts],
        intervals=intervals,
        owners=owners,
        times=times,
        positions=positions - origin,
        velocities=velocities,
        has_velocity=has_velocity,
        headings=_headings(velocities, firsts, AT_REST * usual_speed).astype(np.float32),
        ups=ups.astype(np.float32),
        states=_coded(table, "state", [state.name.lower() for state in State]),
        first_time=float(table["t"].min()),
        origin=origin,
        units=reading.units,
        report=report,
        is_own=is_own,
        flies=flies,
        seems_z_up=bool(axes[1] == "y" and not is_own and min(reach[:2]) > 3 * reach[2]),
        scene_text=reading.scene_text,
    )


def _axes(table: Any, up: str, from_video: bool) -> tuple[str, ...]:
    """The file's axes that become x, y and z, where y is up. A file with no z is seen from above."""
    if "z" in table:
        return ("x", "y", "z") if up == "y" else ("x", "z", "-y")
    return ("x", "", "y" if from_video else "-y")


def _up_in_words(axes: tuple[str, ...], from_video: bool) -> str:
    return axes[1] or f"none: they are seen from above, with y running {'down' if from_video else 'up'} the picture"


def _vectors(table: Any, prefix: str, axes: tuple[str, ...]) -> Vectors | None:
    """Three columns with y up, or None if the file lacks them."""
    if not all(prefix + axis[-1] in table for axis in axes if axis):
        return None
    columns = [table[prefix + axis[-1]].to_numpy(float) if axis else np.zeros(len(table)) for axis in axes]
    return np.array([0 - each if axis.startswith("-") else each for axis, each in zip(axes, columns, strict=True)])


def _numbered(cells: Any) -> tuple[Indices, list[str], Indices]:
    """Ids in rising order, their names, and each row's index into them."""
    names = list(cells.cat.categories)
    whole = [int(name) for name in names if name.isdecimal() and len(name) < 18]
    ids = np.array(whole if len(set(whole)) == len(names) else np.argsort(np.argsort(names)))
    order = np.argsort(ids)
    return ids[order], [names[index] for index in order], np.argsort(order).astype(np.int32)[cells.cat.codes]


def _further_kinds(table: Any) -> list[str]:
    """A word that no species can have for a name is left to count as a bird."""
    words = (str(each).strip() for each in table["kind"].astype("category").cat.categories)
    return list({word.lower(): word for word in words if is_species_name(word)}.values())


def _coded(table: Any, name: str, values: list[str]) -> Indices:
    """Each row's place among some values; 0 for any other value, or without the column."""
    if name not in table:
        return np.zeros(len(table), np.int8)
    cells = table[name].astype("category").cat
    words = [str(each).strip().lower() for each in cells.categories]
    codes: Indices = np.array([values.index(word) if word in values else 0 for word in [*words, ""]], np.int8)
    return codes.take(np.asarray(cells.codes))


def _origin(positions: Vectors, flies: bool) -> Vectors:
    """Map coordinates have no digits to spare for drawing, so the tracks are moved over the origin."""
    low, high = positions.min(axis=1, keepdims=True), positions.max(axis=1, keepdims=True)
    origin: Vectors = (low + high) / 2
    if not flies:
        origin[1] = low[1] - 0.01 * (high - low).max()
    else:
        origin[1] = 0 if LOWEST[0] <= low[1, 0] <= LOWEST[1] and high[1, 0] > 0 else low[1] - sum(LOWEST) / 2
    return origin


def _rates(values: Vectors, times: Scalars, owners: Indices, intervals: Scalars) -> tuple[Vectors, Mask]:
    """Central differences for uneven times, one-sided at ends and gaps; and which samples have one.

    A sample between two gaps has none, but is given one across them to be drawn by.
    """
    steps, same = np.diff(times), owners[1:] == owners[:-1]
    steps = np.where(same, steps, 1)
    slopes, is_unbroken = (
        np.pad(np.diff(values) / steps, ((0, 0), (1, 1))),
        same & (steps <= GAP * intervals[owners[1:]]),
    )
    weights, linked = np.pad(same / steps, 1), np.pad(is_unbroken, 1)
    early, late = weights[:-1] * (linked[:-1] | ~linked[1:]), weights[1:] * (linked[1:] | ~linked[:-1])
    rates = (slopes[:, :-1] * early + slopes[:, 1:] * late) / (early + late).clip(1e-300)
    # A step there and back is no motion, though rounded times leave a trace of one, and that would count as a heading.
    is_a_trace = length(rates) < TRACE * np.minimum(length(slopes[:, :-1]), length(slopes[:, 1:]))
    return rates * ~is_a_trace, linked[:-1] | linked[1:]


def _headings(velocities: Vectors, firsts: Indices, at_rest: float) -> Vectors:
    """To draw by. An animal at rest keeps the level heading that it last had."""
    moving = length(velocities) > at_rest
    known = moving.copy()
    known[firsts] = True
    latest = np.maximum.accumulate(np.arange(len(known)) * known)
    return normalize(np.where(moving, velocities, velocities[:, latest] * HORIZONTAL), column((0, 0, 1)))
