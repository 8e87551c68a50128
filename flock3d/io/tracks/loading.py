"""Making tracks of a table, and working out what it leaves out: velocities, headings and banking."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from flock3d.behaviors.columns import State
from flock3d.behaviors.integrators import GRAVITY
from flock3d.core.errors import Flock3DError
from flock3d.core.files import user_path, version_of
from flock3d.geometry.vectors import (
    HORIZONTAL,
    UP,
    Indices,
    Vectors,
    column,
    length,
    minimum_image,
    truncate,
)
from flock3d.io.tracks.assembly.kinematics import headings_of, rates
from flock3d.io.tracks.discovery import files_of
from flock3d.io.tracks.parsing.roles import OWN
from flock3d.scene.files.renaming import allowed_name
from flock3d.scene.settings import Scene
from flock3d.scene.settings.place import TrackFile, WorldSettings
from flock3d.scene.settings.species import is_species_name
from flock3d.sim.recording.arrays import TrackArrays
from flock3d.sim.recording.columns import SPECIES_OF_KINDS, WINGS

if TYPE_CHECKING:
    from flock3d.io.tracks.table import Reading

LOWEST = (0.0, 30.0)  # m; a study of birds whose lowest point is not in this range is moved to the middle of it
FLYING = 3.0  # m/s; animals that are mostly slower are not drawn as birds
STEEPEST_BANK = 1.7  # its tangent
EARTH_RADIUS = 6_371_000.0  # m
AT_REST = 0.005  # of the usual speed
Z_SEEMS_UP = "These tracks range much further in y than in z, so it may be z that points up."

log = logging.getLogger(__name__)
Period = tuple[float, float, float] | None  # m along each axis, with y up, after which a wrapped world repeats
_latest: dict[object, tuple[Period, TrackArrays]] = {}


def period_of(world: WorldSettings) -> Period:
    return world.size if world.boundary == "wrap" else None


def arrays_for(scene: Scene) -> TrackArrays:
    """Those that a scene plays."""
    return load_arrays(scene.tracks, period_of(scene.world))


def load_arrays(settings: TrackFile, period: Period = None, progress: Callable[[float], object] = float) -> TrackArrays:
    """The same files give the same object, and their warnings are logged once."""
    files, passed_over = files_of(
        [user_path(each).absolute() for each in (settings.file, *settings.more_files)], settings.chosen
    )
    key = (settings.model_copy(update={"starts_at": 0.0}), *files, *map(version_of, files))
    period_then, arrays = _latest.get(key, (None, None))
    if arrays is None or (period != period_then and not arrays.is_own):  # own ones have their velocities
        from flock3d.io.tracks.table import read_files  # pandas is slow to import

        _latest.clear()
        reading = read_files(files, settings, progress)
        if passed_over:
            reading.report.notes.append(f"Not tracks, and passed over: {', '.join(passed_over[:8])}.")
        arrays = arrays_of(reading, settings, str(Path(settings.file)), period)
        _latest[key] = period, arrays
    return arrays


def arrays_of(reading: "Reading", settings: TrackFile, name: str, period: Period = None) -> TrackArrays:
    from flock3d.io.tracks.assembly import plausibility

    table, report = reading.table, reading.report
    axes = _axes(table, "z" if reading.z_is_up else settings.up, reading.from_video)
    is_own = set(OWN) <= set(table.columns)
    ids, names, owners = _numbered(table["id"].cat.remove_unused_categories())
    order = np.lexsort((table["t"], owners))
    table, owners = table.iloc[order], owners[order]

    times, positions = (table["t"] - table["t"].min()).to_numpy().round(9), _vectors(table, "", axes)
    assert positions is not None
    steps = table["t"].groupby(owners).diff().groupby(owners).median()
    intervals = steps.fillna(steps.median() if steps.notna().any() else 1.0).to_numpy()
    moves = minimum_image(np.diff(positions), np.reshape(period or (0.0, 0.0, 0.0), (3, 1)))
    velocities, has_velocity = rates(moves, times, owners, intervals)
    given, is_trusted = _vectors(table, "v", axes), is_own or "vx" in settings.chosen
    if given is not None and (is_trusted or plausibility.velocities_fit(reading, given, velocities, name)):
        is_given = ~np.isnan(given).any(axis=0)
        velocities, has_velocity = np.where(is_given, given, velocities), has_velocity | is_given
        report.take("velocity", "the file's" + ", or else from the positions" * (not is_given.all()))
    else:
        report.take("velocity", "from the positions, by central differences within each unbroken run")
    if not has_velocity.any():
        raise Flock3DError(f"{name}: no animal has two samples, and there are no vx, vy and vz, so nothing moves")
    if not is_own:
        plausibility.warn_of_leaps(reading, table.index.to_numpy(), moves, times, owners)
    if given is None:  # velocities that agree with the moves settle both units
        plausibility.warn_of_units(reading)
    report.take("up", _up_in_words(axes, reading.from_video))
    report.leave_out(int((~has_velocity).sum()), "samples between two gaps, from speeds and headings only")
    for warning in report.warnings:
        log.warning("%s: %s", Path(name).name, warning)

    usual_speed = float(np.median(length(velocities)))
    flies = is_own or (reading.units == ("m", "s") and usual_speed > FLYING)
    ups, headings = (_complete(_vectors(table, prefix, axes)) if is_own else None for prefix in "uh")
    if ups is None:
        pulls = rates(np.diff(velocities), times, owners, intervals)[0] * HORIZONTAL / GRAVITY
        ups = UP + truncate(pulls, STEEPEST_BANK) * flies
    firsts, reach = np.searchsorted(owners, np.arange(len(ids))), np.ptp(positions, axis=1)
    if headings is None:
        headings = headings_of(velocities, firsts, AT_REST * usual_speed)
    has_wings = is_own and set(WINGS) <= set(table.columns)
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
        headings=headings.astype(np.float32),
        ups=ups.astype(np.float32),
        states=_coded(table, "state", [state.name.lower() for state in State]),
        wings=_complete(table[list(WINGS)].to_numpy(np.float32).T) if has_wings else None,
        first_time=float(table["t"].min()),
        origin=origin,
        earth_center=column((0, -EARTH_RADIUS, 0)) - origin if reading.is_on_the_globe else None,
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


def _complete(values: Vectors | None) -> Vectors | None:
    return None if values is None or np.isnan(values).any() else values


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
