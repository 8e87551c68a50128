import numpy as np
from PIL import Image

from flock3d.app.panel.scene_gallery import PICTURE_SIZE
from flock3d.scene.files.catalog import catalog_entries
from flock3d.scene.files.storage import bundled_scenes


def test_every_bundled_scene_is_in_the_gallery_once_with_a_picture():
    assert sorted(entry.name for entry in catalog_entries()) == list(bundled_scenes())
    assert {Image.open(entry.picture).size for entry in catalog_entries()} == {PICTURE_SIZE}


def test_a_tile_shows_its_own_picture_and_opens_its_scene(user):
    user.click("scenes")
    pixels = user.look()
    for entry in catalog_entries()[:8]:
        left, top, right, _ = map(round, user.places[entry.name])
        stored = np.asarray(Image.open(entry.picture).resize((right - left, (right - left) * 9 // 16)), int)
        assert abs(pixels[top : top + len(stored), left:right] - stored).mean() < 16
    user.click("swarm")
    assert (user.session.name, "swarm" in user.places) == ("swarm", False)
