"""Reducing poses to one position for each animal. R counts poses, P body points, and D axes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from flock3d.geometry.vectors import Indices, Mask, Scalars
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.sim.recording.report import dropped_notes

MAX_INCOMPLETE_FRACTION = 0.5  # of the poses; the complete ones would be too few to stand for the animal
STATIC_FRACTION = 0.02  # of the largest spread of any point; a point that spreads less is fixed to the arena
MIN_POSES_FOR_STATIC_CHECK = 30


class Centroids(NamedTuple):
    positions: NDArray[Any]  # (R, D) in the file's unit; NaN where the pose is incomplete
    notes: list[str]


def unknown_point_error(name: str, known_names: Sequence[str]) -> TrackDataError:
    return TrackDataError(f"it has no body point '{name}'; it has {', '.join(known_names)}")


def pose_centroids(poses: NDArray[Any], animals: Indices, point_names: Sequence[str], selection: str) -> Centroids:
    """Average the points that `selection` names, as --point does, or else all. `poses` is (R, P, D), `animals` (R,).

    The mean of fewer points lies elsewhere on the body, so a pose that lacks one of its animal's points is a gap.
    """
    if selection:
        selected = _select_points(selection, point_names)
        poses = poses[:, selected]
        point_names = [point_names[index] for index in selected]
    is_found = np.isfinite(poses).all(axis=-1)
    is_expected = pd.DataFrame(is_found).groupby(animals, dropna=False).transform("any").to_numpy()
    is_detected = is_found.any(axis=1)
    is_complete = (is_found == is_expected).all(axis=1)
    incomplete_count = int(np.count_nonzero(is_detected & ~is_complete))
    if not selection:
        _check_no_static_points(poses, animals, point_names)
        _check_mostly_complete(is_found[is_detected], incomplete_count, point_names)
    sums = np.where(is_found[..., None], poses, 0).sum(axis=1)
    counts = np.where(is_detected & is_complete, is_found.sum(axis=1), np.nan)
    if len(point_names) == 1:
        notes = [f"An animal is its point '{point_names[0]}'."]
    else:
        notes = [f"An animal is the mean of its points {', '.join(point_names)}."]
    notes += dropped_notes(incomplete_count, "poses that lack one of those points, which are gaps")
    return Centroids(sums / counts[:, None], notes)


def table_from_poses(
    format_name: str,
    poses: NDArray[Any],
    frames: Scalars,
    animal_names: Sequence[str],
    point_names: Sequence[str] = (),
    selection: str = "",
) -> RawTable:
    """Make a table of a video tracker's (frames, animals, P, D) array. Without `point_names`, P is 1."""
    frame_count, animal_count, _, axis_count = poses.shape
    animals = np.tile(np.arange(animal_count), frame_count)
    poses = poses.reshape(frame_count * animal_count, -1, axis_count)
    if point_names:
        positions, notes = pose_centroids(poses, animals, point_names, selection)
    else:
        positions, notes = Centroids(poses[:, 0], [])
    if not len(set(animal_names)) == len(animal_names) == animal_count:
        animal_names = [str(number) for number in range(1, animal_count + 1)]

    rows = np.flatnonzero(np.isfinite(positions).all(axis=1))
    columns = {
        "frame": frames[rows // animal_count],
        "id": pd.Categorical.from_codes(animals[rows], list(animal_names)),
        **dict(zip("xyz", positions[rows].T, strict=False)),
    }
    is_in_pixels = axis_count == 2  # three axes come from a calibration, in a unit of the user's choice
    return RawTable.from_columns(
        format_name,
        columns,
        length_unit="px" if is_in_pixels else "",
        y_is_down=is_in_pixels,
        has_body_points=bool(point_names),
        notes=notes,
    )


def _select_points(selection: str, point_names: Sequence[str]) -> list[int]:
    """`selection` is a comma-separated list, unless a point's own name has the commas."""
    indices = {name.lower(): index for index, name in enumerate(point_names)}
    wanted = [selection] if selection.lower() in indices else [name.strip() for name in selection.split(",")]
    for name in wanted:
        if name.lower() not in indices:
            raise unknown_point_error(name, point_names)
    return [indices[name.lower()] for name in wanted]


def _check_no_static_points(poses: NDArray[Any], animals: Indices, point_names: Sequence[str]) -> None:
    """People often label an arena's corners along with the animal, and those must not enter the mean."""
    if len(poses) < MIN_POSES_FOR_STATIC_CHECK:
        return
    by_animal = pd.DataFrame(poses.reshape(len(poses), -1)).groupby(animals, dropna=False)
    interdecile_ranges = (by_animal.quantile(0.9) - by_animal.quantile(0.1)).max().to_numpy()
    spreads = interdecile_ranges.reshape(len(point_names), -1).max(axis=1)
    is_static = spreads < STATIC_FRACTION * np.nan_to_num(spreads).max()
    if is_static.any():
        names = np.array(point_names)
        most_mobile = names[np.argsort(-spreads)[: min((~is_static).sum(), 3)]]
        raise TrackDataError(
            f"its points {', '.join(names[is_static])} stay still while others move, so they may not be on the animal",
            f". Name those that are, as in --point {','.join(most_mobile)}",
        )


def _check_mostly_complete(is_found: Mask, incomplete_count: int, point_names: Sequence[str]) -> None:
    """`is_found` is (R, P), for the poses that have any point."""
    if incomplete_count > MAX_INCOMPLETE_FRACTION * len(is_found):
        found_rates = is_found.mean(axis=0)
        best = np.argsort(-found_rates, kind="stable")[:4]
        listed = ", ".join(f"{point_names[index]} ({found_rates[index]:.0%})" for index in best)
        raise TrackDataError(
            f"{incomplete_count / len(is_found):.0%} of its poses lack a body point. The most often found are {listed}",
            f"; name one or more, as in --point {point_names[best[0]]}",
        )
