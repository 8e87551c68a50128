"""Small files of tracks, written on one line with " / " between their rows."""

from pathlib import Path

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
