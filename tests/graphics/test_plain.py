from dataclasses import replace

import numpy as np
import pytest
import scipy
from PIL import ImageColor

import flock3d
from flock3d.app.window.offscreen import pictures
from flock3d.behaviors.state_names import COLORINGS
from flock3d.graphics import plain
from flock3d.graphics.color_scales import scale_of
from flock3d.graphics.overlays.scale_bar import scale_bar_of
from flock3d.graphics.palettes import PLAIN
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings.species import MAX_SPECIES
from flock3d.sim.frame import Units
from tests.helpers import start

SPHERES = {"look.stage": "plain", "flock.model.path": "sphere", "engine": "numpy", "world.size": [900, 900, 900]}


def contrast(colors):
    """WCAG's ratio of sRGB colours, (..., 3) from 0 to 1, with the background. It asks 3 of a graphic."""

    def luminance(rgb):
        return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722]

    return (luminance(np.array(plain.BACKGROUND)) + 0.05) / (luminance(np.array(colors)) + 0.05)


@pytest.mark.usefixtures("gl")
def test_on_the_plain_stage_a_bird_is_large_and_dark_on_a_light_ground():
    alone = {"flock.count": 1, "start.positions": [[0, 13, 0]], "start.velocity": [0, 0, 8], "look.guides": False}
    scene = flock3d.load_scene("boids", alone | {"look.stage": "plain", "camera": {"pitch": 90, "yaw": 0}})
    (picture,) = pictures(scene, [0], (720, 720))
    grey = np.asarray(picture.convert("L"))
    assert np.median(grey) > 235
    assert 18 < np.ptp(np.nonzero(grey < 130)[1]) < 32


@pytest.mark.parametrize("color_by", [*COLORINGS[1:], "mood"])
def test_every_colour_of_every_scale_stands_out(color_by):
    flock3d.behavior(state={"mood": 0.0})(sulk)
    scale = scale_of(start(SPHERES | {"flock.count": 1, "behaviors.sulk": {}, "look.color_by": color_by}).frame)
    assert contrast(scale.sample(np.linspace(0, 1, 101))).min() > 3


def sulk(bird):
    bird.set(mood=1)


def test_each_species_has_a_colour_of_its_own_that_stands_out():
    assert len(set(PLAIN.species)) == MAX_SPECIES + 2
    assert contrast(np.array([ImageColor.getrgb(color) for color in (*PLAIN.species, PLAIN.leader)]) / 255).min() > 3


def test_the_lightest_birds_stand_out_as_drawn_even_on_their_lit_side(render):
    frame = start(SPHERES | {"look.color_by": "speed"}, positions=[[0, 400, 0]], velocities=[[13, 0, 0]]).frame
    pixels = render(frame, Camera(np.array([0, 400, 0]), 4, 0, 90, 45))
    assert 3 < contrast(pixels[120, 160] / 255) < 4


@pytest.mark.parametrize(("size", "field_of_view", "length"), [((640, 360), 45, 20), ((300, 500), 20, 2)])
def test_the_scale_bar_is_as_long_as_two_birds_at_the_targets_depth_are_apart(render, size, field_of_view, length):
    camera = Camera(np.array([0.0, 400, 0]), 60, 30, 0, field_of_view)
    assert scale_bar_of(camera, size, "m")[1:] == (f"{length} m", "at 60 m from the camera")
    positions = camera.target + np.outer([-0.5, 0.5], length * camera.axes[0])
    pixels = render(start(SPHERES | {"look.scale_bar": True}, positions=positions).frame, camera, size)
    labels, _ = scipy.ndimage.label(pixels.mean(axis=2) < 160)
    shapes = scipy.ndimage.find_objects(labels)
    left, right = sorted((xs.start + xs.stop) / 2 for ys, xs in shapes if ys.start < 0.6 * size[1])
    assert max(xs.stop - xs.start for _, xs in shapes) == pytest.approx(right - left, abs=1.5)


def test_the_scale_bar_has_the_units_of_tracks_and_is_only_on_the_plain_stage(render):
    def picture(changes, **fields):
        return render(replace(start({"flock.count": 0} | changes).frame, **fields))

    with_bar = SPHERES | {"look.scale_bar": True}
    assert (picture(with_bar) != picture(with_bar, units=Units("px", "frame"))).any()
    assert (picture({"look.scale_bar": True}) == picture({})).all()
