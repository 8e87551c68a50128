"""Making tracks of a file, and working out what it leaves out: velocities, headings and banking."""

import logging
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from flock3d.behaviors.bird import State
from flock3d.declare.kinds import ANYWHERE
from flock3d.errors import Flock3DError
from flock3d.files import version_of
from flock3d.formats.tracks import SPECIES_OF_KINDS
from flock3d.geometry.vectors import HORIZONTAL, UP, Indices, Scalars, Vectors, column, length, normalize, truncate
from flock3d.replay.tracks import GAP, Tracks
from flock3d.scene.settings.species import is_species_name
from flock3d.sim.flight import GRAVITY

LOWEST = (0.0, 30.0)  # m; a field study whose lowest point is not in this range is moved to the middle of it
STEEPEST_BANK = 1.7  # its tangent
FASTEST = 120.0  # m/s, beyond a falcon's stoop
AT_REST = 0.05  # m/s
Z_SEEMS_UP = "These tracks range much further in y than in z, so it may be z that points up."

log = logging.getLogger(__name__)


def load_tracks(path: Path, up: str) -> Tracks:
    """The same file gives the same object."""
    return _load(path.absolute(), version_of(path), up)


@lru_cache(maxsize=1)
def _load(path: Path, _version: object, up: str) -> Tracks:
    from flock3d.formats.track_reader import read_tracks  # pandas is slow to import

    table, z_is_up, scene_text = read_tracks(path)
    up = "z" if z_is_up else up
    is_own = {"kind", "state", "ux", "uy", "uz"} <= set(table.columns)
    given = _vectors(table, "v", up)
    unknown = np.ones(len(table), bool) if given is None else np.isnan(given).any(axis=0)
    if (lone := unknown & ~table["id"].duplicated(keep=False).to_numpy()).all():
        raise Flock3DError(f"{path}: no bird has two samples, and there are no vx, vy and vz, so nothing moves")
    if lone.any():
        log.warning("%d ids in %s have one sample and so no velocity; they are left out.", lone.sum(), path)
    ids, names, owners = _numbered(table["id"][~lone].cat.remove_unused_categories())
    order = np.lexsort((table["t"][~lone], owners))
    table, owners = table.iloc[np.flatnonzero(~lone)[order]], owners[order]

    times, positions = (table["t"] - table["t"].min()).to_numpy().round(9), _vectors(table, "", up)
    assert positions is not None
    positions = positions if is_own else _near_origin(positions)
    if np.abs(positions).max() > ANYWHERE[1]:
        raise Flock3DError(f"{path}: the tracks reach further than {ANYWHERE[1]:,} m from their middle; use metres")
    if not is_own:
        _warn_of_leaps(path, table.index, positions, times, owners)
    steps = table["t"].groupby(owners).diff().groupby(owners).median()
    intervals = steps.fillna(steps.median() if steps.notna().any() else 1.0).to_numpy()
    velocities = _vectors(table, "v", up)
    if velocities is None or np.isnan(velocities).any():
        derived = _rates(positions, times, owners, intervals)
        velocities = derived if velocities is None else np.where(np.isnan(velocities).any(axis=0), derived, velocities)
    if (ups := _vectors(table, "u", up) if is_own else None) is None or np.isnan(ups).any():
        ups = UP + truncate(_rates(velocities, times, owners, intervals) * HORIZONTAL / GRAVITY, STEEPEST_BANK)
    firsts, reach = np.searchsorted(owners, np.arange(len(ids))), np.ptp(positions, axis=1)
    kinds = list(SPECIES_OF_KINDS) + (_further_kinds(table) if is_own else [])
    return Tracks(
        ids=ids,
        names=names,
        species=[SPECIES_OF_KINDS.get(kind, kind) for kind in kinds],
        kinds=_coded(table, "kind", [kind.lower() for kind in kinds])[firsts],
        intervals=intervals,
        owners=owners,
        times=times,
        positions=positions.astype(np.float32),
        velocities=velocities.astype(np.float32),
        headings=_headings(velocities, firsts).astype(np.float32),
        ups=ups.astype(np.float32),
        states=_coded(table, "state", [state.name.lower() for state in State]),
        first_time=float(table["t"].min()),
        is_own=is_own,
        seems_z_up=bool(up == "y" and not is_own and min(reach[:2]) > 3 * reach[2]),
        scene_text=scene_text,
    )


def _vectors(table: Any, prefix: str, up: str) -> Vectors | None:
    """Three columns with y up, or None if the file lacks them. A file with no z is a map, seen from above."""
    axes = "xyz" if "z" in table else "xy"
    if not all(prefix + axis in table for axis in axes):
        return None
    x, y, *z = (table[prefix + axis].to_numpy(float) for axis in axes)
    return np.array([x, y, *z] if z and up == "y" else [x, z[0] if z else 0 * x, -y])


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


def _near_origin(positions: Vectors) -> Vectors:
    """In double precision, since map coordinates have no digits to spare."""
    low, high = positions.min(axis=1, keepdims=True), positions.max(axis=1, keepdims=True)
    shift = (low + high) / 2
    shift[1] = 0 if LOWEST[0] <= low[1, 0] <= LOWEST[1] and high[1, 0] > 0 else low[1] - sum(LOWEST) / 2
    moved: Vectors = positions - shift
    return moved


def _warn_of_leaps(path: Path, lines: Any, positions: Vectors, times: Scalars, owners: Indices) -> None:
    """Wrong units and lost fixes both show as speeds that no bird has."""
    same = owners[1:] == owners[:-1]
    leaps = np.flatnonzero(same & (length(np.diff(positions)) > FASTEST * np.diff(times))) + 1
    if len(leaps):
        log.warning(
            "In %s, %d of %d moves are faster than %g m/s, the first to line %d. Check that it is in seconds and "
            "metres, and that lost fixes are blank and not 0.",
            *(path.name, len(leaps), same.sum(), FASTEST, lines[leaps].min()),
        )


def _rates(values: Vectors, times: Scalars, owners: Indices, intervals: Scalars) -> Vectors:
    """Central differences for uneven times, one-sided at ends and gaps. A lone sample reaches over its gaps."""
    steps, same = np.diff(times), owners[1:] == owners[:-1]
    steps = np.where(same, steps, 1)
    slopes = np.pad(np.diff(values) / steps, ((0, 0), (1, 1)))
    weights = np.pad(same * np.where(steps > GAP * intervals[owners[1:]], 1e-9, 1) / steps, 1)
    total = (weights[:-1] + weights[1:]).clip(1e-300)
    rates: Vectors = (slopes[:, :-1] * weights[:-1] + slopes[:, 1:] * weights[1:]) / total
    return rates


def _headings(velocities: Vectors, firsts: Indices) -> Vectors:
    """A bird at rest keeps the level heading that it last had."""
    moving = length(velocities) > AT_REST
    known = moving.copy()
    known[firsts] = True
    latest = np.maximum.accumulate(np.arange(len(known)) * known)
    return normalize(np.where(moving, velocities, velocities[:, latest] * HORIZONTAL), column((0, 0, 1)))
