"""DeepLabCut's CSV: a row a frame, under rows of titles for the scorer, the animal, the body part and the axis."""

import re

import numpy as np

from flock3d.tracks.cells import numbers
from flock3d.tracks.headers import Start, split
from flock3d.tracks.limits import TrackFault
from flock3d.tracks.readers.text import cells_of
from flock3d.tracks.sheet import Sheet, of_poses

HEADER = re.compile(r'"?scorer"?([,;\t]).*\n+(?:"?individuals.*\n+)?"?bodyparts.*\n+"?coords.*\n')
UNSURE = 0.6  # likelihood; DeepLabCut's own cutoff for drawing a point
NO_ANIMAL = "single"  # its name for the owner of fixed points


def wrote(text: str) -> bool:
    return bool(HEADER.match(text))


def read(text: str, point: str) -> Sheet:
    header = HEADER.match(text)
    assert header
    rows = [split(line, header[1]) for line in header[0].splitlines() if line]
    if len(set(map(len, rows))) > 1:
        raise TrackFault("its rows of titles differ in length")
    *_, parts, axes = rows
    owners = rows[1] if len(rows) == 4 else ["1"] * len(axes)
    cells = cells_of(text, Start(header[0].count("\n"), header.end(), header[1], axes), set()).dropna(subset=[0])
    frames, *values = numbers([cells[place].rename(f"column {place + 1}") for place in cells], header[1] == ";")
    kept = [each for each in zip(owners[1:], parts[1:], axes[1:], values, strict=True) if each[0] != NO_ANIMAL]
    animals, points = (list(dict.fromkeys(each[level] for each in kept)) for level in (0, 1))
    coordinates = ["x", "y", "z"] if "z" in axes else ["x", "y"]
    poses, unsure = np.full((len(cells), len(animals), len(points), len(coordinates)), np.nan), 0
    for animal, part, axis, column in kept:
        if axis in coordinates:
            poses[:, animals.index(animal), points.index(part), coordinates.index(axis)] = column
        elif part.lower() == (point or part).lower():
            unsure += (column < UNSURE).sum()
    sheet = of_poses("DeepLabCut", poses, frames.to_numpy(), animals, points, point)
    if NO_ANIMAL in owners:
        sheet.notes.append("Left out: the points that belong to no animal.")
    if unsure:
        sheet.doubts.append(
            f"{unsure:,} points have a likelihood under {UNSURE}. They are kept; filter them in DeepLabCut."
        )
    return sheet
