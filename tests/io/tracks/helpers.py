"""Small files of tracks, written on one line with " / " between their rows."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from flock3d import load_tracks


def load_rows(rows, **options):
    Path("f.csv").write_text(rows.replace(" / ", "\n"))
    return load_tracks("f.csv", **options)


def lines(header, make_row, count=6):
    return " / ".join([header, *map(make_row, range(count))])


def summary(tracks):
    """The number of animals and their mean speed."""
    return pytest.approx((len(tracks.individuals()), tracks.measures().mean_speed.mean()), rel=1e-3)


def as_tracks(positions, interval=1.0, period=None):
    """From (T, N, 2) or (T, N, 3), with NaN where an animal is missing. With a `period`, they are wrapped."""
    times, ids = np.indices(positions.shape[:2]).reshape(2, -1)
    coordinates = (positions % period if period else positions).reshape(len(times), -1).T
    table = pd.DataFrame({"t": times * interval, "id": ids, **dict(zip("xyz", coordinates, strict=False))})
    up = "y" if len(coordinates) == 3 else None
    return load_tracks(table.dropna(), up=up, wrap=[period] * 3 if period else None)
