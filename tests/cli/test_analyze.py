import numpy as np
import pandas as pd
import pytest
from PIL import Image

from flock3d import load_tracks
from tests.helpers import start

pytestmark = pytest.mark.usefixtures("in_empty_folder")

FIELD = "Time,ID,X,Y,Z\n" + "".join(f"{100 + t / 2},{id},{5 * t},{y},50\n" for t in range(5) for id, y in ("a0", "b2"))


@pytest.mark.parametrize(
    ("name", "scene"),
    [("t.csv", "pole --set perching.stop_mode=true"), ("t.npz", "meadow --set world.boundary=wrap")],
)
def test_analyze_gives_back_the_measures_of_the_run_that_wrote_the_tracks(flock3d, name, scene):
    flock3d(f"run {scene} --birds 30 --start 2 --seconds 3 --fps 7 --shape -o {name} --metrics run.csv")
    flock3d(f"analyze {name} -o again.csv")
    flown = pd.read_csv("run.csv").drop(columns=["strikes", "catches"], errors="ignore")
    pd.testing.assert_frame_equal(pd.read_csv("again.csv"), flown, atol=1e-4)


def test_analyze_prints_the_means_and_keeps_the_files_own_clock(flock3d, in_empty_folder):
    (in_empty_folder / "f.csv").write_text(FIELD)
    said = " ".join(flock3d("analyze f.csv --up Z -o m.csv --plot m.png").split())
    assert "polarization 1.000 angular momentum 0.000 mean speed, m/s 10.000 nearest bird, m 2.000" in said
    assert list(pd.read_csv("m.csv")["t"]) == [100, 100.5, 101, 101.5, 102]
    assert Image.open("m.png").width > 1000
    for line, cause in {
        "analyze f.csv -o f.csv": "would replace a file that this command reads",
        "analyze f.csv --up x": "y or z",
        "run f.csv -o g.csv": "cannot be flown",
        "render f.csv --birds 3 -o g.png": "as they are",
        "render f.csv --start 3 -o g.png": "last 2 s",
    }.items():
        assert cause in flock3d(line, status=2)
    assert (in_empty_folder / "f.csv").read_text() == FIELD


def test_analyze_says_when_tracks_are_flat_or_seem_to_lie_on_their_side(flock3d, in_empty_folder, caplog):
    (in_empty_folder / "f.csv").write_text(FIELD)
    assert "2 flat tracks" in flock3d("analyze f.csv --up z")
    assert not caplog.text
    assert "2 tracks" in flock3d("analyze f.csv")
    assert "add --up z" in caplog.text


def test_analyze_writes_each_analysis_as_a_table_and_a_plot_and_names_stay_text(flock3d):
    table = start({"flock.count": 5}).record(3, 10).to_pandas()[["t", "id", "x", "y", "z"]]
    for id, rows in table.groupby("id"):
        rows.drop(columns="id").to_csv(f"=bird{id}.csv", index=False)
    names = ("neighbors", "correlation", "leaders", "individuals")
    files = [f"=bird{id}.csv" for id in range(5)]
    said = flock3d(
        f"analyze {' '.join(files)} " + " ".join(f"--{name} {name}.csv --{name} {name}.png" for name in names)
    )
    for name in names:
        assert len(pd.read_csv(f"{name}.csv")) == len(getattr(load_tracks(files), name)())
        assert np.asarray(Image.open(f"{name}.png")).std() > 5
    assert pd.read_csv("individuals.csv").id[0] == "'=bird0"
    assert "identity   each file's name" in said


def test_a_file_that_is_named_twice_for_one_analysis_gets_its_table_once(flock3d, in_empty_folder):
    (in_empty_folder / "f.csv").write_text(FIELD)
    flock3d("analyze f.csv --individuals i.csv --individuals i.csv")
    assert list(pd.read_csv("i.csv").id) == ["a", "b"]
