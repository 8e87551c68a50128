import numpy as np
import pandas as pd
import pytest
from PIL import Image

from flock3d.io.tracks.opening import open_scene
from flock3d.io.tracks.player import Replay
from tests.helpers import fly, start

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


def test_own_tracks_play_in_their_own_scene_with_their_predators(flock3d):
    flock3d("run meadow --birds 5 --seconds 1 --fps 10 -o t.csv")
    played, flown = Replay(open_scene("t.csv")).frame_at(0.55), fly(start({"flock.count": 5}, "meadow"), 0.55)
    assert played.scene.trees == flown.scene.trees
    for group in ("birds", "predators"):
        assert getattr(played, group).positions == pytest.approx(getattr(flown, group).positions, abs=0.01)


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


@pytest.mark.usefixtures("gl")
def test_render_films_tracks_to_their_end(flock3d, in_empty_folder):
    (in_empty_folder / "f.csv").write_text(FIELD)
    flock3d("render f.csv --up z --fps 1 --size 320x180 --transparent -o frames/")
    cover = [np.asarray(Image.open(path))[..., 3] for path in sorted(in_empty_folder.glob("frames/*"))]
    assert [each[40:140, 100:220].sum() == each.sum() > 5000 for each in cover] == [True, True]


def test_run_measures_both_sides_of_a_comparison(flock3d):
    flock3d("run boids --birds 40 --seconds 1 --fps 1 --versus flock.count=1 --metrics m.csv --plot m.png")
    last = pd.read_csv("m.csv").iloc[-1]
    assert (last["t"], np.isnan(last["second_polarization"]), last["second_group_count"]) == (1, True, 1)
    assert last["polarization"] < 0.9


@pytest.mark.usefixtures("gl")
def test_render_shows_each_side_as_it_looks_alone_above_both_curves(flock3d):
    common = "render boids --birds 80 --seconds 1.5"
    flock3d(f"{common} --size 642x400 --versus seed=2 -o both.png")
    both = np.asarray(Image.open("both.png"), int)
    height = np.flatnonzero(both[:, 0].sum(axis=1) < 100)[0]
    for half, seed in ((both[:height, :320], 1), (both[:height, 322:], 2)):
        flock3d(f"{common} --size 320x{height} --seed {seed} -o alone.png")
        differs = (half != np.asarray(Image.open("alone.png"))).any(axis=2)
        assert differs[:40].any(), "a caption"
        assert not differs[40:].any()
    red, _, blue = both[height + 30 :].T
    assert min((blue > red + 80).sum(), (red > blue + 80).sum()) > 20
