import numpy as np
from PIL import Image, ImageDraw, ImageFont

from flock3d.geometry.glyphs import BASELINE, FONT
from flock3d.io.tracks.player import Replay
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.keys import with_changes
from tests.helpers import start


def test_each_letter_is_drawn_as_its_own_glyph_the_right_way_up(render, tmp_path):
    (tmp_path / "text.txt").write_text("R\n\né\n\nΩ\n\nЯ", "utf-8")
    frame = start({"text.file": str(tmp_path / "text.txt")}, "notebook").frame
    em = frame.world.page.em
    for letter, position in zip("RéΩЯ", frame.birds.positions, strict=True):
        camera = Camera(position.astype(float), em / np.tan(np.radians(15)), 0, 90, 30)  # two ems high
        drawn = render(frame, camera, (200, 200)).max(axis=2) < 130
        expected = Image.new("1", (200, 200))
        ImageDraw.Draw(expected).text((100, 100 + 100 * BASELINE), letter, 1, ImageFont.truetype(FONT, 100), "ms")
        expected = np.asarray(expected)
        drawn[:, :50] = False  # the page's margin
        assert (drawn & expected).sum() / (drawn | expected).sum() > 0.75, letter


def test_tracks_of_only_some_letters_show_those_letters(render, tmp_path):
    (tmp_path / "text.txt").write_text("R\n\nW\n\ni")
    whole = start({"text.file": str(tmp_path / "text.txt")}, "notebook").frame
    (tmp_path / "t.csv").write_text("t,id,x,y,z,vx,vy,vz\n0,1,0,1,0,0,0,-1\n")
    some = Replay(with_changes(whole.scene, {"tracks.file": str(tmp_path / "t.csv")})).frame
    above = [
        Camera(at.astype(float), 3 * whole.world.page.em, 0, 90, 30)
        for at in (whole.birds.positions[1], *some.birds.positions)
    ]
    expected, drawn = (
        render(frame, camera).max(axis=2) < 130 for frame, camera in zip((whole, some), above, strict=True)
    )
    assert (drawn & expected).sum() / (drawn | expected).sum() > 0.75
