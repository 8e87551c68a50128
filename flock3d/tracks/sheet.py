"""What every reader gives: cells under titles, and what its format says about them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from flock3d.tracks.limits import MOST_ROWS, TrackFault

Table = Any  # a pandas.DataFrame or Series, whose index is the line in the file


@dataclass
class Sheet:
    format: str  # in words
    titles: list[str]  # empty ones where the file has none
    cells: Table  # its columns are numbered from 0
    frame_rate: float = 0.0  # that the file gives
    in_pixels: bool = False
    from_video: bool = False  # y runs down the picture
    commas_are_decimal: bool = False
    scene_text: str = ""  # that flock3d's own NPZ holds
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, format: str, columns: dict[str, Any], **known: Any) -> "Sheet":
        cells = pd.DataFrame(dict(enumerate(columns.values())))
        check_size(len(cells))
        return cls(format, list(columns), cells.set_axis(cells.index + 1), **known)


def check_size(rows: float) -> None:
    if rows > MOST_ROWS:
        raise TrackFault(f"it holds more than the limit of {MOST_ROWS:,} rows")


def refuse(cells: Table, reason: str) -> None:
    """For the first of some cells, if there are any."""
    if len(cells):
        shown = "" if pd.isna(cells.iloc[0]) or cells.iloc[0] == "" else f" '{str(cells.iloc[0])[:40]}'"
        raise TrackFault(f"{cells.name}{shown} {reason}", row=int(cells.index[0]))


def body_centers(points: NDArray[Any], names: Sequence[str], chosen: str, sheet: Sheet) -> NDArray[Any]:
    """Of points (..., P, D), the one that is named, or else the mean of those that were found; (..., D)."""
    if chosen:
        places = [place for place, name in enumerate(names) if name.lower() == chosen.lower()]
        if not places:
            raise TrackFault(f"it has no body point '{chosen}'; it has {', '.join(names)}")
        sheet.notes.append(f"An animal is its point '{names[places[0]]}'.")
        return points[..., places[0], :]
    found = np.isfinite(points).all(axis=-1, keepdims=True)
    counts = found.sum(axis=-2)
    sheet.notes.append(f"An animal is the mean of its points {', '.join(names)}.")
    if partial := np.count_nonzero((counts > 0) & (counts < len(names))):
        sheet.doubts.append(
            f"{partial:,} positions are means of only some body points, so they jump. To use one, give --point NAME."
        )
    centers: NDArray[Any] = np.where(found, points, 0).sum(axis=-2) / np.where(counts, counts, np.nan)
    return centers


def of_poses(
    format: str, poses: NDArray[Any], frames: NDArray[Any], animals: Sequence[str], points: Sequence[str], chosen: str
) -> Sheet:
    """From a video tracker's (frames, animals, points, 2 or 3), in pixels. With no `points` there is one each."""
    said = Sheet(format, [], None)
    centers = body_centers(poses, points, chosen, said) if points else poses[:, :, 0]
    rows, owners = np.nonzero(np.isfinite(centers).all(axis=-1))
    names = np.asarray(animals if len(set(animals)) == poses.shape[1] == len(animals) else range(1, poses.shape[1] + 1))
    columns = {"frame": frames[rows], "id": pd.Categorical.from_codes(owners, names.astype(str))}
    columns |= dict(zip("xyz", centers[rows, owners].T, strict=False))
    is_flat = poses.shape[-1] == 2  # three dimensions come of a calibration, in a unit of the user's
    return Sheet.of(format, columns, in_pixels=is_flat, from_video=is_flat, notes=said.notes, doubts=said.doubts)
