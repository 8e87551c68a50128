"""From the body points of animals to one position each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.raw_table import Sheet
from flock3d.sim.recording.report import left_out

MOST_INCOMPLETE = 0.5  # of the poses; the rest would be too few to stand for the animal
FIXED = 0.02  # of the spread of the point that ranges furthest; one that spreads less is on the arena
FEWEST_POSES = 30  # to tell that by


class Centers(NamedTuple):
    positions: NDArray[Any]  # (R, D) in the file's unit; NaN where a point is missing
    notes: list[str]


def body_centers(points: NDArray[Any], owners: NDArray[Any], names: Sequence[str], chosen: str) -> Centers:
    """The mean of the chosen points, or of all. Points are (R, P, D), and their owners (R,) are any labels.

    The mean of fewer points lies elsewhere on the body, so a pose that lacks one of its animal's points is a gap.
    """
    if chosen:
        places = _places(chosen, names)
        points, names = points[:, places], [names[place] for place in places]
    found = np.isfinite(points).all(axis=-1)
    usual = pd.DataFrame(found).groupby(owners, dropna=False).transform("any").to_numpy()
    is_seen, is_whole = found.any(axis=1), (found == usual).all(axis=1)
    incomplete = int(np.count_nonzero(is_seen & ~is_whole))
    if not chosen:
        _check_on_the_body(points, owners, names)
        _check_complete(found[is_seen], incomplete, names)
    sums = np.where(found[..., None], points, 0).sum(axis=1)
    counts = np.where(is_seen & is_whole, found.sum(axis=1), np.nan)
    what = f"its point '{names[0]}'" if len(names) == 1 else f"the mean of its points {', '.join(names)}"
    notes = [f"An animal is {what}.", *left_out(incomplete, "poses that lack one of those points, which are gaps")]
    return Centers(sums / counts[:, None], notes)


def _places(chosen: str, names: Sequence[str]) -> list[int]:
    places = {name.lower(): place for place, name in enumerate(names)}
    wanted = [chosen] if chosen.lower() in places else [each.strip() for each in chosen.split(",")]
    for name in wanted:
        if name.lower() not in places:
            raise TrackFault(f"it has no body point '{name}'; it has {', '.join(names)}")
    return [places[name.lower()] for name in wanted]


def _check_on_the_body(points: NDArray[Any], owners: NDArray[Any], names: Sequence[str]) -> None:
    """People label an arena's corners along with the animal."""
    if len(points) < FEWEST_POSES:
        return
    by_animal = pd.DataFrame(points.reshape(len(points), -1)).groupby(owners, dropna=False)
    spreads = (by_animal.quantile(0.9) - by_animal.quantile(0.1)).max().to_numpy().reshape(len(names), -1).max(axis=1)
    is_fixed = spreads < FIXED * np.nan_to_num(spreads).max()
    if is_fixed.any():
        fixed, mobile = np.array(names)[is_fixed], np.array(names)[np.argsort(-spreads)[: min((~is_fixed).sum(), 3)]]
        raise TrackFault(
            f"its points {', '.join(fixed)} stay still while others move, so they may not be on "
            f"the animal. Name those that are, as in --point {','.join(mobile)}"
        )


def _check_complete(found: NDArray[Any], incomplete: int, names: Sequence[str]) -> None:
    if incomplete > MOST_INCOMPLETE * len(found):
        shares = found.mean(axis=0)
        best = np.argsort(-shares, kind="stable")[:4]
        listed = ", ".join(f"{names[place]} ({shares[place]:.0%})" for place in best)
        raise TrackFault(
            f"{incomplete / len(found):.0%} of its poses lack a body point. The most often found are {listed}; "
            f"name one or more, as in --point {names[best[0]]}"
        )


def of_poses(
    format: str, poses: NDArray[Any], frames: NDArray[Any], animals: Sequence[str], points: Sequence[str], chosen: str
) -> Sheet:
    """From a video tracker's (frames, animals, points, 2 or 3), in pixels. With no `points` there is one each."""
    length, count, _, axes = poses.shape
    owners, flat = np.tile(np.arange(count), length), poses.reshape(length * count, -1, axes)
    centers, notes = body_centers(flat, owners, points, chosen) if points else (flat[:, 0], [])
    rows = np.flatnonzero(np.isfinite(centers).all(axis=1))
    names = animals if len(set(animals)) == count == len(animals) else [str(each + 1) for each in range(count)]
    columns = {"frame": frames[rows // count], "id": pd.Categorical.from_codes(owners[rows], list(names))}
    columns |= dict(zip("xyz", centers[rows].T, strict=False))
    is_flat = axes == 2  # three dimensions come of a calibration, in a unit of the user's
    unit = "px" if is_flat else ""
    return Sheet.of(format, columns, length_unit=unit, from_video=is_flat, has_points=bool(points), notes=notes)
