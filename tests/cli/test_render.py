import numpy as np
import pytest
from PIL import Image

from tests.cli.test_analyze import FIELD

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.mark.usefixtures("gl")
def test_render_writes_a_picture_with_or_without_the_panel(flock3d):
    flock3d("render meadow --seconds 0.2 --size 641x361 -o plain.png")
    flock3d("render meadow --seconds 0.2 --size 641x361 -o panel.png --panel")
    plain, panel = (np.asarray(Image.open(name)) for name in ("plain.png", "panel.png"))
    assert plain.shape == panel.shape == (361, 641, 3)
    assert panel[:, :100].mean() < 70 < plain[:, :100].mean()
    assert panel[:, :100].max() > 180, "text"
    assert panel[:, 300:].mean() > 100


@pytest.mark.usefixtures("gl")
def test_render_draws_a_curve_from_a_file_where_it_is_the_only_guide(flock3d, in_empty_folder):
    (in_empty_folder / "c.obj").write_text("v -20 10 0\nv 20 10 0\nv 0 25 0\nl 1 2 3 1\n")
    line = "render boids --birds 0 --seconds 0 --size 320x180 --set engine=numpy --set world.boundary=open"
    line += " --set look.guides=true"
    flock3d(f"{line} -o without.png")
    flock3d(f"{line} --set curve.file=c.obj -o with.png")
    assert (np.asarray(Image.open("with.png")) != np.asarray(Image.open("without.png"))).any(axis=2).sum() > 100


@pytest.mark.usefixtures("gl")
def test_render_films_tracks_to_their_end(flock3d, in_empty_folder):
    (in_empty_folder / "f.csv").write_text(FIELD)
    flock3d("render f.csv --up z --fps 1 --size 320x180 --transparent -o frames/")
    cover = [np.asarray(Image.open(path))[..., 3] for path in sorted(in_empty_folder.glob("frames/*"))]
    assert [each[40:140, 100:220].sum() == each.sum() > 5000 for each in cover] == [True, True]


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
