"""DeepLabCut's CSV: a row for each frame, under rows of titles for the scorer, animal, body part and field."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from flock3d.geometry.vectors import Mask
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.containers.text import read_cells
from flock3d.io.tracks.errors import TrackDataError
from flock3d.io.tracks.parsing.cells import parse_numbers
from flock3d.io.tracks.parsing.headers import Header, split_cells
from flock3d.io.tracks.parsing.poses import table_from_poses
from flock3d.io.tracks.parsing.raw_table import RawTable
from flock3d.sim.recording.report import dropped_notes

HEADER = re.compile(
    r'(?im)^[ "]*scorer[ "]*(?P<separator>[,;\t]).*\n(?:[\s"]*individuals.*\n)?[\s"]*bodyparts.*\n[\s"]*coords.*\n'
)
NO_ANIMAL = "single"  # the individual that DeepLabCut gives the points of the arena
NOT_FOUND = -1  # in every field of a point


class _Column(NamedTuple):
    animal: str
    point: str
    field: str  # x, y, z or likelihood
    values: pd.Series


def recognizes(source: Source) -> bool:
    return bool(HEADER.search(source.text, 0, 1_000_000))


def read(source: Source) -> RawTable:
    frames, all_columns = _read_columns(source.text)
    columns = [column for column in all_columns if column.animal != NO_ANIMAL]
    if frames.empty or not columns:
        raise TrackDataError("no row has a position")
    animals = list(dict.fromkeys(column.animal for column in columns))
    points = list(dict.fromkeys(column.point for column in columns))
    axes = ["x", "y", "z"] if any(column.field == "z" for column in all_columns) else ["x", "y"]
    poses = np.full((len(frames), len(animals), len(points), len(axes)), np.nan)
    likelihoods = np.ones(poses.shape[:3])
    for column in columns:
        animal = animals.index(column.animal)
        point = points.index(column.point)
        if column.field in axes:
            poses[:, animal, point, axes.index(column.field)] = column.values
        elif column.field == "likelihood":
            likelihoods[:, animal, point] = column.values

    cutoff = source.settings.likelihood
    poses[(poses == NOT_FOUND).all(axis=-1) | (likelihoods < 0)] = np.nan
    is_found = np.isfinite(poses).all(axis=-1)
    is_unlikely = is_found & (likelihoods < cutoff)
    _check_no_animal_is_lost(is_found, is_unlikely, animals, cutoff)
    poses[is_unlikely] = np.nan

    table = table_from_poses("DeepLabCut", poses, frames.to_numpy(), animals, points, source.settings.point)
    table.notes += dropped_notes(is_unlikely.sum(), f"points with a likelihood under tracks.likelihood, {cutoff:g}")
    if len(columns) < len(all_columns):
        table.notes.append("Left out: the points that belong to no animal.")
    return table


def _read_columns(text: str) -> tuple[pd.Series, list[_Column]]:
    """The frame numbers, which are the first column, and the other columns."""
    match = HEADER.search(text)
    assert match
    separator = match["separator"]
    title_rows = [split_cells(line.rstrip(separator), separator) for line in match[0].splitlines() if line.strip()]
    if len(set(map(len, title_rows))) > 1:
        raise TrackDataError("its rows of titles differ in length")
    *_, points, fields = title_rows
    has_individuals = len(title_rows) == 4
    animals = title_rows[1] if has_individuals else ["1"] * len(fields)
    header = Header(text.count("\n", 0, match.end()), match.end(), separator, fields)
    cells = read_cells(text, header).dropna(subset=[0])
    numbered = [cells[index].rename(f"column {index + 1}") for index in cells]
    frames, *values = parse_numbers(numbered, has_decimal_commas=separator == ";")
    return frames, [_Column(*each) for each in zip(animals[1:], points[1:], fields[1:], values, strict=True)]


def _check_no_animal_is_lost(is_found: Mask, is_unlikely: Mask, animals: list[str], cutoff: float) -> None:
    """An animal that the cutoff removes entirely would go unnoticed. The masks are (frames, animals, points)."""
    is_lost = is_found.any(axis=(0, 2)) & (is_found == is_unlikely).all(axis=(0, 2))
    if is_lost.any():
        raise TrackDataError(
            f"no point of animal '{animals[is_lost.argmax()]}' has a likelihood of {cutoff:g}",
            "; to keep its points, give a lower cutoff, as in --set tracks.likelihood=0.1",
        )
