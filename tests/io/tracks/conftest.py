import numpy as np
import pandas as pd
import pytest

from flock3d.io.tracks.opening import open_scene
from flock3d.io.tracks.player import Replay

RADIUS, SPEED = 30, 12  # m, m/s


@pytest.fixture
def circling():
    """Three birds of a field study, abreast and one above the other, turning left. z is up."""
    t, bird = (each.ravel() for each in np.meshgrid(np.arange(21) / 5, range(3), indexing="ij"))
    turn = t * SPEED / RADIUS
    place = {"x": 650_000 + RADIUS * np.cos(turn), "y": 5_260_000 + RADIUS * np.sin(turn), "z": 130.0 + 2 * bird}
    velocity = {"vx": -SPEED * np.sin(turn), "vy": SPEED * np.cos(turn), "vz": 0 * t}
    return pd.DataFrame({"t": t, "id": np.array(["A", "NA", "Élodie"])[bird], **place, **velocity}).round(4)


@pytest.fixture
def play(tmp_path):
    def play(content, up="z", name="mes pigeons é.csv"):
        text = content.to_csv(index=False) if isinstance(content, pd.DataFrame) else content
        (path := tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return Replay(open_scene(str(path), {"up": up} if up else None))

    return play
