"""DeepLabCut's CSV: a row a frame, under rows of titles for the scorer, the animal, the body part and the axis."""

import re

import numpy as np

from flock3d.geometry.vectors import Mask
from flock3d.io.tracks.containers.source import Source
from flock3d.io.tracks.containers.text import cells_of
from flock3d.io.tracks.limits import TrackFault
from flock3d.io.tracks.parsing.cells import numbers
from flock3d.io.tracks.parsing.headers import Start, split
from flock3d.io.tracks.parsing.poses import of_poses
from flock3d.io.tracks.parsing.raw_table import Sheet
from flock3d.sim.recording.report import left_out

HEADER = re.compile(
    r'(?im)^[ "]*scorer[ "]*(?P<separator>[,;\t]).*\n(?:[\s"]*individuals.*\n)?[\s"]*bodyparts.*\n[\s"]*coords.*\n'
)
NO_ANIMAL = "single"  # its name for the owner of fixed points
NOT_FOUND = -1  # in each column of a point


def recognizes(source: Source) -> bool:
    return bool(HEADER.search(source.text, 0, 1_000_000))


def read(source: Source) -> Sheet:
    text, settings = source.text, source.settings
    header = HEADER.search(text)
    assert header
    separator = header["separator"]
    rows = [split(line.rstrip(separator), separator) for line in header[0].splitlines() if line.strip()]
    if len(set(map(len, rows))) > 1:
        raise TrackFault("its rows of titles differ in length")
    *_, parts, axes = rows
    owners = rows[1] if len(rows) == 4 else ["1"] * len(axes)
    start = Start(text.count("\n", 0, header.end()), header.end(), separator, axes)
    cells = cells_of(text, start, set()).dropna(subset=[0])
    frames, *values = numbers([cells[place].rename(f"column {place + 1}") for place in cells], separator == ";")
    kept = [each for each in zip(owners[1:], parts[1:], axes[1:], values, strict=True) if each[0] != NO_ANIMAL]
    animals, points = (list(dict.fromkeys(each[level] for each in kept)) for level in (0, 1))
    if cells.empty or not kept:
        raise TrackFault("no row has a position")
    coordinates = ["x", "y", "z"] if "z" in axes else ["x", "y"]
    poses = np.full((len(cells), len(animals), len(points), len(coordinates)), np.nan)
    likelihoods = np.ones(poses.shape[:3])
    for animal, part, axis, column in kept:
        place = (slice(None), animals.index(animal), points.index(part))
        if axis in coordinates:
            poses[*place, coordinates.index(axis)] = column
        elif axis == "likelihood":
            likelihoods[place] = column
    poses[(poses == NOT_FOUND).all(axis=-1) | (likelihoods < 0)] = np.nan
    is_found = np.isfinite(poses).all(axis=-1)
    is_unlikely = is_found & (likelihoods < settings.likelihood)
    _check_some_are_likely(is_found, is_unlikely, animals, settings.likelihood)
    poses[is_unlikely] = np.nan
    sheet = of_poses("DeepLabCut", poses, frames.to_numpy(), animals, points, settings.point)
    sheet.notes += left_out(
        is_unlikely.sum(), f"points with a likelihood under tracks.likelihood, {settings.likelihood:g}"
    )
    sheet.notes += ["Left out: the points that belong to no animal."] * (NO_ANIMAL in owners)
    return sheet


def _check_some_are_likely(is_found: Mask, is_unlikely: Mask, animals: list[str], cutoff: float) -> None:
    """Both are (frames, animals, points). An animal that the cutoff removes whole would go unnoticed."""
    is_lost = is_found.any(axis=(0, 2)) & (is_found == is_unlikely).all(axis=(0, 2))
    if is_lost.any():
        raise TrackFault(
            f"no point of animal '{animals[is_lost.argmax()]}' has a likelihood of {cutoff:g}; to keep its points, "
            "give a lower cutoff, as in --set tracks.likelihood=0.1"
        )
