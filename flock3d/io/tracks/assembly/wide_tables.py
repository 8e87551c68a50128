"""A table with several sets of axes in a row: each set is an animal, a body point, or one animal's body point."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.cells import numbers
from flock3d.io.tracks.parsing.poses import body_centers
from flock3d.io.tracks.parsing.raw_table import Sheet, check_size
from flock3d.io.tracks.parsing.roles import Column, Layout

BODY_POINT = re.compile(
    r"(?i)(?:(?P<animal>.+?)[ _.-])??(?P<point>(?:(?:left|right)[ _.-]?)?"
    r"(?:head|nose|snout|beak|neck|ear|eye|thorax|abdomen|body|centroid|center|centre|wing|tail)"
    r"(?:[ _.-]?(?:base|tip|left|right))?)"
)
VERSION = re.compile(r"(?i)raw|smooth(ed)?|filt(ered)?|pred(icted)?|interp(olated)?|corr(ected)?|norm|true|est")


class Animals(NamedTuple):
    names: list[str]  # none where a row is one animal's
    positions: NDArray[Any]  # (R, animals, D) in the file's unit
    axes: dict[str, Column]  # of the first set
    notes: list[str]
    has_points: bool


def animals_in(sheet: Sheet, layout: Layout, point: str, is_one_of_several: bool) -> Animals:
    sets = layout.several
    is_told_flat = "z" in layout.named and "z" not in layout.roles
    flat = [name for name, each in sets.items() if "z" not in each or is_told_flat]
    if 0 < len(flat) < len(sets):
        raise TrackFault(f"{flat[0]} has no z, though others do; give --column z=none to measure all as flat")
    axes = "xy" if flat else "xyz"
    first = {axis: next(iter(sets.values()))[axis] for axis in axes}
    _check_sets(sets, first)
    _check_no_slots(sheet, layout)
    values = numbers([sheet[each[axis]] for each in sets.values() for axis in axes], sheet.commas_are_decimal)
    positions = np.column_stack(values).reshape(len(sheet.cells), len(sets), len(axes))
    pairs = _animals_and_points(list(sets), "id" in layout.roles, point, is_one_of_several)
    animals, points = (list(dict.fromkeys(each)) for each in zip(*pairs, strict=True))
    check_size(len(positions) * len(animals))
    if points == [""]:
        return Animals(animals, positions, first, [], has_points=False)
    poses = np.full((len(positions), len(animals), len(points), len(axes)), np.nan)
    for place, (animal, name) in enumerate(pairs):
        poses[:, animals.index(animal), points.index(name)] = positions[:, place]
    if "id" in layout.roles:
        owners = sheet[layout.roles["id"]].factorize()[0]
    else:
        owners = np.tile(np.arange(len(animals)), len(poses))
    centers, notes = body_centers(poses.reshape(-1, len(points), len(axes)), owners, points, point)
    centers = centers.reshape(len(poses), len(animals), len(axes))
    return Animals(list(filter(None, animals)), centers, first, notes, has_points=True)


def _check_sets(sets: dict[str, dict[str, Column]], first: dict[str, Column]) -> None:
    if any(each[axis].unit != first[axis].unit for each in sets.values() for axis in first):
        raise TrackFault("its sets of columns are in different units")
    if len(sets) > 1 and any(map(VERSION.fullmatch, sets)):
        raise TrackFault(
            f"it has the positions {', '.join(sets)}. Name those to use, as in "
            + " ".join(f"--column {axis}={column.option}" for axis, column in first.items())
        )


def _check_no_slots(sheet: Sheet, layout: Layout) -> None:
    """Where each set has an id that changes, a set is only a slot that animals pass through."""
    changing = [each for each in layout.unused if each.is_like_an_id and sheet[each].nunique() > 1]
    if len(changing) > 1 and "id" not in layout.roles and "id" not in layout.named:
        raise TrackFault(
            f"{changing[0]} and {changing[1]} change, so a set of columns may not be one animal. Export a row for each "
            "animal and time, or give --column id=none if each set is one"
        )


def _animals_and_points(
    names: Sequence[str], has_ids: bool, point: str, is_one_of_several: bool
) -> list[tuple[str, str]]:
    """For each set, its animal and its body point. Either may be empty."""
    matches = [match for name in names if (match := BODY_POINT.fullmatch(name))]
    owned = [(match["animal"], match["point"]) for match in matches if match["animal"]]
    if not has_ids and len(owned) == len(names) > len({name for _, name in owned}):
        return owned
    if has_ids or point or len(owned) < len(matches):
        return [("", name) for name in names]
    if is_one_of_several and not names[0][-1].isdecimal():
        if len(names) == 1:
            return [("", names[0])]
        raise TrackFault(
            f"{', '.join(names[:4])} could be animals, or the body points of this file's animal. If they are points, "
            f"give --point {','.join(names)}; if animals, open one file at a time"
        )
    if owned and len(names) > 1:
        raise TrackFault(
            f"{', '.join(names[:4])} could be animals or body points. If they are one animal's points, give "
            f"--point {','.join(names)}"
        )
    return [(name, "") for name in names]
