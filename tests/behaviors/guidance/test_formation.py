import numpy as np
import pytest
import trimesh
from PIL import Image, ImageDraw

from flock3d import Flock3DError
from tests.helpers import bits, degrees_between, fly, frames, norm, start

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def formed(count=600, seconds=6, **figure):
    sim = start({"flock.count": count, "formation": {"weight": 1, "size": 20, "center": [2, 13, -3], **figure}})
    fly(sim, seconds)
    return sim


def in_an_ell(frame):
    """The share of the birds in a letter 20 m wide and high, with strokes of 5 m."""
    x, y, z = (frame.birds.positions - (2, 13, -3)).T
    return np.mean((np.maximum(abs(x), abs(y)) < 10.5) & (np.minimum(x, y) < -4.5) & (abs(z) < 3.5))


def ell(mode, paper, ink):
    image = Image.new(mode, (300, 200), paper)
    ImageDraw.Draw(image).polygon([(20, 20), (45, 20), (45, 95), (119, 95), (119, 119), (20, 119)], ink)
    return image


@pytest.mark.parametrize(
    ("name", "mode", "paper", "ink"),
    [
        ("a.png", "L", 255, 0),
        ("a.jpg", "RGB", "black", "yellow"),
        ("a.png", "RGBA", (255, 255, 255, 0), "white"),
        ("a.png", "I;16", 60_000, 9000),
    ],
)
def test_birds_fill_the_figure_of_an_image_the_right_way_round(name, mode, paper, ink):
    ell(mode, paper, ink).save(name)
    frame = formed(image=name).frame
    assert in_an_ell(frame) > 0.98
    assert np.ptp(frame.birds.positions, axis=0)[:2] == pytest.approx([20, 20], abs=1)


def test_in_a_flat_world_a_figure_lies_with_its_top_away_from_the_viewer():
    ell("L", 255, 0).save("a.png")
    sim = start({"flock.count": 300, "world.flat": True, "formation": {"weight": 1, "size": 20, "image": "a.png"}})
    x, _, z = fly(sim, 6).birds.positions.T
    assert np.mean(np.minimum(x, -z) < -3.5) > 0.95, "they wheel in its plane, so a little over its edges"


def test_they_keep_flying_like_birds_and_disperse_when_the_weight_falls():
    ell("L", 255, 0).save("a.png")
    sim = formed(image="a.png")
    every = [frame.birds for frame in frames(sim, 2)]
    moves = np.diff([birds.positions for birds in every], axis=0)
    assert norm(moves).min() * 60 > 0.99 * sim.scene.flock.min_speed
    assert degrees_between(moves, [birds.headings for birds in every[1:]]).max() < 1
    sim.set("formation.weight", 0.5)
    assert 0.5 < in_an_ell(fly(sim, 4)) < 0.7
    sim.set("formation.weight", 0)
    assert in_an_ell(fly(sim, 4)) < 0.25


def test_twenty_thousand_spell_a_word_from_left_to_right_and_line_by_line():
    x, y, _ = (formed(20_000, text="I I T\n_____").frame.birds.positions - (2, 13, -3)).T
    stems, _ = np.histogram(x[abs(y - 3) < 1], 20, (-10, 10))
    assert np.count_nonzero(np.diff(stems > stems.max() / 4)) == 6, "three stems"
    assert x[y > y.max() - 0.7].mean() > x[abs(y - 3) < 1].mean() + 1, "the bar of the T, at the top right"
    assert np.ptp(x[y < -4]) > 19


def test_birds_on_real_wings_form_a_figure_that_is_large_enough():
    ell("L", 255, 0).save("a.png")
    figure = {"weight": 1, "image": "a.png", "size": 60, "center": [0, 50, 0]}
    birds = fly(start({"flock.count": 500, "predators.count": 0, "formation": figure}, "murmuration"), 15).birds
    x, y, _ = (birds.positions - (0, 50, 0)).T / 3
    assert np.mean((np.maximum(abs(x), abs(y)) < 10.7) & (np.minimum(x, y) < -4.3)) > 0.95


def test_a_figure_that_does_not_fit_in_the_box_is_told_of(caplog):
    formed(1, 0, text="HELLO")
    assert not caplog.text
    formed(1, 0, text="I")
    assert "does not fit" in caplog.text


def test_they_cover_a_mesh():
    trimesh.creation.icosphere(radius=300).apply_translation((900, 0, 0)).export("ball.stl")
    offsets = formed(mesh="ball.stl").frame.birds.positions - (2, 13, -3)
    assert np.percentile(norm(offsets), [2, 98]) == pytest.approx([10, 10], abs=1.2)
    assert norm(offsets.mean(axis=0)) < 1


@pytest.mark.parametrize(
    ("figure", "cause"),
    [
        ({"text": "鳥"}, "lacks 鳥"),
        ({"text": "a" * 201}, "200"),
        ({"text": "a", "mesh": "tower"}, "one figure"),
        ({"image": "gone.png"}, "No such file"),
        ({"image": "blank.png"}, "one colour"),
        ({"image": __file__}, "not a readable"),
    ],
)
def test_a_figure_that_cannot_be_formed_is_refused_and_changes_nothing(figure, cause):
    Image.new("RGB", (9, 9)).save("blank.png")
    sim = start({"flock.count": 9})
    with pytest.raises(Flock3DError, match=cause):
        sim.set({"formation": figure})
    assert bits(fly(sim, 0.1)) == bits(fly(start({"flock.count": 9}), 0.1))
