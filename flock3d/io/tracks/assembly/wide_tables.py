"""Wide tables, with several groups of axes in a row. A group is an animal, a body point, or one animal's body point."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.limits import check_row_count
from flock3d.io.tracks.parsing.cells import parse_numbers
from flock3d.io.tracks.parsing.poses import pose_centroids
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.io.tracks.parsing.roles import AxisGroups, ColumnMapping, is_titled_like_id
from flock3d.io.tracks.parsing.titles import Column

BODY_POINT_LABEL = re.compile(
    r"(?i)(?:(?P<animal>.+?)[ _.-])??(?P<point>(?:(?:left|right)[ _.-]?)?"
    r"(?:head|nose|snout|beak|neck|ear|eye|thorax|abdomen|body|centroid|center|centre|wing|tail)"
    r"(?:[ _.-]?(?:base|tip|left|right))?)"
)
# Labels for differently processed versions of the same positions.
VERSION_LABEL = re.compile(r"(?i)raw|smooth(ed)?|filt(ered)?|pred(icted)?|interp(olated)?|corr(ected)?|norm|true|est")


class WidePositions(NamedTuple):
    animal_names: list[str]  # none if each row is one animal's
    positions: NDArray[Any]  # (rows, animals, 2 or 3) in the file's unit
    axes: dict[str, Column]  # of the first group; the others have the same units
    notes: list[str]
    has_body_points: bool


class _Group(NamedTuple):
    """What a group of axes belongs to. One of the two may be empty."""

    animal: str = ""
    point: str = ""


def read_wide_positions(
    raw: RawTable, mapping: ColumnMapping, selection: str, is_one_of_several: bool
) -> WidePositions:
    """`selection` names the body points to use, as --point does."""
    axis_groups = mapping.axis_groups
    axes = _common_axes(mapping)
    first_group = next(iter(axis_groups.values()))
    first_axes = {axis: first_group[axis] for axis in axes}
    _check_groups_are_alike(axis_groups, first_axes)
    _check_groups_are_not_slots(raw, mapping)
    cells = [raw[group[axis]] for group in axis_groups.values() for axis in axes]
    row_count = len(raw.cells)
    positions = np.column_stack(parse_numbers(cells, raw.has_decimal_commas))
    positions = positions.reshape(row_count, len(axis_groups), len(axes))

    groups = _interpret_labels(list(axis_groups), "id" in mapping.roles, selection, is_one_of_several)
    animals = list(dict.fromkeys(group.animal for group in groups))
    points = list(dict.fromkeys(group.point for group in groups))
    check_row_count(row_count * len(animals))
    if points == [""]:
        return WidePositions(animals, positions, first_axes, [], has_body_points=False)

    poses = np.full((row_count, len(animals), len(points), len(axes)), np.nan)
    for index, group in enumerate(groups):
        poses[:, animals.index(group.animal), points.index(group.point)] = positions[:, index]
    if "id" in mapping.roles:
        animal_indices = raw[mapping.roles["id"]].factorize()[0]
    else:
        animal_indices = np.tile(np.arange(len(animals)), row_count)
    centroids, notes = pose_centroids(poses.reshape(-1, len(points), len(axes)), animal_indices, points, selection)
    centroids = centroids.reshape(row_count, len(animals), len(axes))
    return WidePositions(list(filter(None, animals)), centroids, first_axes, notes, has_body_points=True)


def _common_axes(mapping: ColumnMapping) -> str:
    if "z" in mapping.explicit and "z" not in mapping.roles:
        return "xy"
    flat_labels = [label for label, axes in mapping.axis_groups.items() if "z" not in axes]
    if 0 < len(flat_labels) < len(mapping.axis_groups):
        raise TrackDataError(
            f"{flat_labels[0]} has no z, though others do", "; give --column z=none to measure all as flat"
        )
    return "xy" if flat_labels else "xyz"


def _check_groups_are_alike(axis_groups: AxisGroups, first_axes: dict[str, Column]) -> None:
    if any(group[axis].unit != column.unit for group in axis_groups.values() for axis, column in first_axes.items()):
        raise TrackDataError("its sets of columns are in different units")
    if len(axis_groups) > 1 and any(map(VERSION_LABEL.fullmatch, axis_groups)):
        options = " ".join(f"--column {axis}={column.argument}" for axis, column in first_axes.items())
        raise TrackDataError(f"it has the positions {', '.join(axis_groups)}", f". Name those to use, as in {options}")


def _check_groups_are_not_slots(raw: RawTable, mapping: ColumnMapping) -> None:
    """If each group has its own id column and that changes, a group is only a slot that animals pass through."""
    changing_ids = [column for column in mapping.unused if is_titled_like_id(column) and raw[column].nunique() > 1]
    if len(changing_ids) > 1 and "id" not in mapping.roles and "id" not in mapping.explicit:
        raise TrackDataError(
            f"{changing_ids[0]} and {changing_ids[1]} change, so a set of columns may not be one animal",
            ". Export a row for each animal and time, or give --column id=none if each set is one",
        )


def _interpret_labels(labels: list[str], has_id_column: bool, selection: str, is_one_of_several: bool) -> list[_Group]:
    """Decide whether the labels are animals (`anna`), body points (`head`), or both (`anna_head`)."""
    matches = list(filter(None, map(BODY_POINT_LABEL.fullmatch, labels)))
    compound = [_Group(match["animal"], match["point"]) for match in matches if match["animal"]]
    animals_share_points = len({group.point for group in compound}) < len(compound)
    if not has_id_column and len(compound) == len(labels) and animals_share_points:
        return compound
    as_points = [_Group(point=label) for label in labels]
    has_bare_point = len(compound) < len(matches)
    if has_id_column or selection or has_bare_point:
        return as_points
    if is_one_of_several and not labels[0][-1].isdecimal():
        if len(labels) == 1:
            return as_points
        raise TrackDataError(
            f"{', '.join(labels[:4])} could be animals, or the body points of this file's animal",
            f". If they are points, give --point {','.join(labels)}; if animals, open one file at a time",
        )
    if compound and len(labels) > 1:
        raise TrackDataError(
            f"{', '.join(labels[:4])} could be animals or body points",
            f". If they are one animal's points, give --point {','.join(labels)}",
        )
    return [_Group(animal=label) for label in labels]
