from pathlib import Path

import pytest

from flock3d import Flock3DError, load_scene, load_tracks
from tests.io.tracks.readers.samples import LONG, write_csv

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_two_recordings_are_not_woven_into_one_and_a_broken_file_is_not_passed_over():
    Path("all").mkdir()
    for name, late in (("a", 0), ("b", 0.5)):
        Path(f"all/{name}.csv").write_text("t,id,x,y\n" + "".join(f"{n // 2 + late},{n % 2},{n},0\n" for n in range(6)))
    with pytest.raises(Flock3DError, match=r"b\.csv: .* is in another file too"):
        load_tracks("all")
    Path("all/b.csv").write_text("t,id,xx,y\n0,c,0,0\n1,c,1,0")
    with pytest.raises(Flock3DError, match=r"b\.csv: it needs x and y"):
        load_tracks("all")


def test_files_in_other_units_are_not_mixed_and_tracks_are_no_scene():
    first, second = write_csv("a.csv", LONG), write_csv("b.csv", LONG.rename(columns={"x": "x (cm)"}))
    with pytest.raises(Flock3DError, match=r"b\.csv: its columns, units or frame rate are not those of a\.csv"):
        load_tracks([first, second])
    with pytest.raises(Flock3DError, match="load_tracks"):
        load_scene(first)
