import numpy as np
import pytest
import trimesh
from scipy import ndimage

from flock3d.graphics.camera_modes import wanted_camera
from flock3d.graphics.quality import HIGH, LOW
from flock3d.graphics.renderer import Renderer
from flock3d.scene.camera.orbit import Camera
from tests.helpers import fly, start

EMPTY = {"flock.count": 0, "look.guides": False, "look.clouds": 0}
SMALL = (160, 120)
BALL = {"flock.model": {"path": "sphere", "size": 2}, "look.sun": [90, 45]}


def test_crowns_stir_as_time_passes(render):
    sim = start(EMPTY | {"trees": [{"position": [0, 0, 0]}]})
    camera = Camera(np.array([0.0, 9, 0]), 9, 0, -30, 45)
    before = render(sim.frame, camera, SMALL)
    assert 0.02 < (np.abs(render(fly(sim, 1), camera, SMALL) - before).sum(axis=2) > 30).mean() < 0.7


@pytest.mark.parametrize(("draw", "is_seen"), [("solid", True), ("hidden", True), ("holdout", False)])
def test_only_a_holdout_hides_birds_in_a_transparent_picture(gl, tmp_path, draw, is_seen):
    trimesh.creation.box((4, 4, 0.1)).export(tmp_path / "wall.stl")
    wall = {"path": str(tmp_path / "wall.stl"), "position": [-2, 12, 0], "draw": draw, "avoid": False}
    frame = start(BALL | {"meshes": [wall]}, positions=[[-2, 12, -3], [2, 12, -3]]).frame
    renderer = Renderer(gl)
    renderer.draw(frame, Camera(np.array([0.0, 12, 0]), 10, 0, 0, 45), SMALL, birds_only=True)
    alpha = np.asarray(renderer.read_image(transparent=True))[..., 3] / 255
    assert alpha[:, 80:].sum() > 200
    assert alpha[:, :80].sum() == pytest.approx(alpha[:, 80:].sum() * is_seen, abs=15)


def test_the_tree_and_the_box_are_drawn(render):
    bare = render(start({"flock.count": 0, "look.guides": False}).frame)
    for changes in ({"look.guides": False, "trees": [{}]}, {"look.guides": True}):
        assert (np.abs(render(start({"flock.count": 0} | changes).frame) - bare).max(axis=2) > 8).sum() > 200


@pytest.mark.parametrize("quality", [HIGH, LOW], ids=["high", "low"])
def test_most_perched_birds_can_be_seen_from_the_default_camera(render, quality):
    frame = fly(
        start({"perching.stop_mode": True, "predators.count": 0, "dt": 1 / 30, "look.color_by": "state"}, "meadow"), 25
    )
    camera = wanted_camera(frame, 16 / 9)
    pixels = render(frame, camera, (960, 540), quality=quality)
    is_bird = ndimage.maximum_filter(pixels[..., 0] - pixels[..., 1] > 60, 3)  # perched birds are painted orange
    columns, rows = ((480, 270) + (270, -270) * camera.project(frame.birds.positions)[0]).astype(int).T
    assert is_bird[rows.clip(0, 539), columns.clip(0, 959)].mean() > 0.65


def test_the_ground_is_darkest_close_to_what_stands_on_it_even_with_no_sun(render):
    overcast = EMPTY | {"look": {"sun": [0, -2], "clouds": 1}}
    camera = Camera(np.array([0.0, 0, 0]), 30, 0, 90, 45)
    bare, shaded = (
        render(start(overcast | {"obstacles": each}).frame, camera, SMALL, quality=LOW).sum(axis=2)
        for each in ([], [{"center": [0, 2, 0], "radius": 2}])
    )
    near, far = ((shaded / bare)[58:62, column].mean() for column in (93, 150))
    assert near < 0.96 < 0.99 < far
