import numpy as np
import pytest
from PIL import ImageColor

from flock3d.graphics.coloring import LOOP, RISING, SPECIES, STATES, scale_of
from flock3d.graphics.overlays.text import legend_image
from flock3d.graphics.overlays.trails import Trails
from flock3d.graphics.quality import HIGH, LADDER, LOW, MEDIUM, Governor
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings.species import MOST_SPECIES
from tests.helpers import CALM, MIDAIR, ROOMY, frames, norm, start

EMPTY = {"flock.count": 0, "look.guides": False}


@pytest.mark.parametrize(
    ("color_by", "velocity", "color"),
    [
        ("speed", [4, 0, 0], RISING[0]),
        ("speed", [13, 0, 0], RISING[-1]),
        ("heading", [8, 0, 0], LOOP[3]),
        ("state", [8, 0, 0], STATES[0]),
        ("crowding", [8, 0, 0], RISING[0]),
    ],
)
def test_a_bird_has_the_colour_that_the_legend_gives_its_value(picture, color_by, velocity, color):
    changes = ROOMY | {"look.color_by": color_by, "flock.model.path": "sphere", "look.time_of_day": 20}
    pixels = picture(
        start(changes, positions=[MIDAIR], velocities=[velocity]).frame, Camera(MIDAIR, 4, 0, 0, 45), (640, 480)
    )
    assert pixels[240, 320] == pytest.approx(ImageColor.getrgb(color), abs=18)
    assert np.abs(pixels[400:, 400:] - ImageColor.getrgb(color)).max(axis=2).min() < 4, "the legend"


def test_a_species_keeps_its_colour_when_another_has_no_birds():
    def colors(count):
        changes = {"look.color_by": "species", "species.a.count": count, "species.b.count": 1, "flock.count": 1}
        scale = scale_of(start(changes).frame)
        return dict(zip(scale.labels, scale.colors, strict=True))

    assert colors(1) == colors(0) | {"a": SPECIES[1]}


def test_the_legend_lists_many_species_by_their_whole_names_and_each_in_a_colour_of_its_own():
    names = [f"black_headed_gulls_{number}" for number in range(MOST_SPECIES)]
    changes = {"look.color_by": "species", "predators.count": 1, "species": {name: {"count": 1} for name in names}}
    scale = scale_of(start(changes).frame)
    assert scale.labels == ("flock", *names, "predators")
    swatches = np.asarray(legend_image(scale, 10))[:, 15, :3].tolist()
    assert len({color for color in scale.colors if [*ImageColor.getrgb(color)] in swatches}) == len(scale.labels)


def test_crowded_birds_are_brighter(picture):
    def brightness(gap):
        positions = MIDAIR - np.outer(range(4), [0, 0, gap])
        frame = start(ROOMY | {"look.color_by": "crowding", "flock.model.path": "sphere"}, positions=positions).frame
        return picture(frame, Camera(MIDAIR, 4, 0, 0, 45))[120, 160].sum()

    assert brightness(0.2) > brightness(1) > brightness(5)


def test_dusk_is_darker_and_redder_than_noon(picture):
    noon, dusk = (picture(start(EMPTY | {"look.time_of_day": hour}).frame).mean(axis=(0, 1)) for hour in (12, 20))
    assert dusk.sum() < 0.75 * noon.sum()
    assert dusk[0] / dusk[2] > 1.2 * noon[0] / noon[2]


@pytest.mark.parametrize(
    "thing", [{"trees": [{}]}, {"flock.count": 1, "start.positions": [[0, 4, 0]]}], ids=["tree", "bird"]
)
def test_trees_and_birds_cast_shadows_away_from_the_sun(picture, thing):
    # At noon the sun stands over +z. The camera is below whatever casts the shadow.
    camera, noon = Camera(np.array([0, 0, -2.1]), 2, 0, 90, 45), EMPTY | {"look.time_of_day": 12}
    darkening = (picture(start(noon).frame, camera) - picture(start(noon | thing).frame, camera)).sum(axis=2)
    assert (darkening > 40).sum() > 500


def test_only_high_quality_smooths_edges(picture):
    frame = start(EMPTY | {"obstacles": [{"center": [0, 500, 0]}], "look.clouds": 0}).frame
    camera = Camera(np.array([0.0, 500, 0]), 12, 0, -60, 45)

    def blended_pixels(quality):
        pixels = picture(frame, camera, quality=quality)
        blueness = pixels[..., 2] - pixels[..., 0]
        return ((blueness > 15) & (blueness < 0.8 * blueness[0, 0])).sum()

    assert blended_pixels(HIGH) > 100
    assert blended_pixels(MEDIUM) == blended_pixels(LOW) == 0


def test_a_trail_is_as_long_as_asked_and_never_crosses_a_wrapped_box():
    sim = start(CALM | {"look.trails": 2, "world.boundary": "wrap"}, positions=[[0, 13, 0]], velocities=[[8, 0, 0]])
    trails = Trails()
    for frame in frames(sim, 4):
        trails.observe(frame)
    lines = np.vstack(trails.lines(sim.frame))
    lengths = norm(lines[:, 3:6] - lines[:, :3])[lines[:, 9] > 0]
    assert 13 < lengths.sum() <= 16
    sim.reset()
    trails.observe(sim.frame)
    assert norm(np.diff(np.vstack(trails.lines(sim.frame))[:, :6].reshape(-1, 2, 3), axis=1)).max() == 0


def rungs_used(costs, pictures, governor):
    """Which rung of the ladder each picture was drawn on, where each rung takes so many seconds."""
    used = []
    for _ in range(pictures):
        used.append(LADDER.index(governor.quality))
        governor.observe(costs[used[-1]])
    return np.array(used)


def test_auto_quality_settles_on_the_best_that_is_fast_enough_and_comes_back_up():
    governor = Governor()
    assert set(rungs_used([0.2, 0.09, 0.04, 0.02, 0.01], 300, governor)[20:]) == {3}
    assert rungs_used([0.004] * 5, 300, governor)[-1] == 0


def test_auto_quality_leaves_room_for_the_rest_of_a_frame_but_does_not_give_up_everything_for_it():
    def settled(besides):
        governor = Governor()
        for _ in range(50):
            governor.observe([0.1, 0.022, 0.015, 0.011, 0.007][LADDER.index(governor.quality)], besides)
        return LADDER.index(governor.quality)

    assert [settled(besides) for besides in (0.005, 0.015, 0.2)] == [1, 2, 3]


def test_the_sky_is_the_same_copied_as_drawn_while_the_camera_tracks(picture):
    frame = start(EMPTY).frame
    cameras = [Camera(np.array([x, 9.0, 0]), 30, 0, -10, 45) for x in (0, 5, 10, 15)]
    *_, copied = (picture(frame, each, quality=MEDIUM) for each in cameras)
    picture(frame, quality=LOW, size=(8, 8))
    assert np.array_equal(copied, picture(frame, cameras[-1], quality=MEDIUM))


def test_auto_quality_ignores_a_hiccup_and_does_not_flicker_between_two_rungs():
    governor = Governor()
    for seconds in [0.005, 0.005, 1.0] * 9:
        governor.observe(seconds)
    assert governor.quality is HIGH
    used = rungs_used([0.03, 0.005, 0.005, 0.005, 0.005], 60 * 60, governor)
    assert np.count_nonzero(np.diff(used)) < 14


def test_what_stands_still_is_the_same_copied_as_drawn_and_follows_every_change(picture):
    sim = start({"flock.count": 50}, "meadow")
    for change in ({}, {"look.time_of_day": 19}, {"trees.0.height": 8}, {"camera.yaw": 50}, {"look.clouds": 1}):
        before = picture(sim.frame, quality=MEDIUM)
        sim.set(change)
        drawn, *copied = (picture(sim.frame, quality=MEDIUM) for _ in range(4))
        assert all(np.array_equal(drawn, each) for each in copied)
        assert np.array_equal(drawn, before) == (not change)
