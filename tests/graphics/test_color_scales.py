import numpy as np
import pytest
from PIL import ImageColor

from flock3d.graphics.color_scales import display_colors, scale_of
from flock3d.graphics.overlays.text_images import legend_image
from flock3d.graphics.palettes import OUTDOOR
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.settings.species import MAX_SPECIES
from tests.helpers import MIDAIR, ROOMY, replay_with_a_blank, start


@pytest.mark.parametrize(
    ("color_by", "velocity", "color"),
    [
        ("speed", [4, 0, 0], OUTDOOR.sequential[0]),
        ("speed", [13, 0, 0], OUTDOOR.sequential[-1]),
        ("heading", [8, 0, 0], OUTDOOR.cyclic[3]),
        ("state", [8, 0, 0], OUTDOOR.states[0]),
        ("crowding", [8, 0, 0], OUTDOOR.sequential[0]),
    ],
)
def test_a_bird_has_the_colour_that_the_legend_gives_its_value(render, color_by, velocity, color):
    changes = ROOMY | {"look.color_by": color_by, "flock.model.path": "sphere", "look.time_of_day": 20}
    pixels = render(
        start(changes, positions=[MIDAIR], velocities=[velocity]).frame, Camera(MIDAIR, 4, 0, 0, 45), (640, 480)
    )
    assert pixels[240, 320] == pytest.approx(ImageColor.getrgb(color), abs=18)
    assert np.abs(pixels[400:, 400:] - ImageColor.getrgb(color)).max(axis=2).min() < 4, "the legend"


def test_particles_have_no_speed_limits_so_their_scale_follows_their_speeds():
    sim = start({"look.color_by": "speed", "flock.cruise_speed": 42}, "blank")
    assert scale_of(sim.frame).labels == ("0", "50")


def test_a_blank_in_a_column_of_tracks_has_the_first_colour_of_the_scale(tmp_path):
    frame = replay_with_a_blank(tmp_path).frame
    np.testing.assert_allclose(display_colors(frame)["flock"], scale_of(frame).sample(np.array([0, 0.5])))


def test_a_species_keeps_its_colour_when_another_has_no_birds():
    def colors(count):
        changes = {"look.color_by": "species", "species.a.count": count, "species.b.count": 1, "flock.count": 1}
        scale = scale_of(start(changes).frame)
        return dict(zip(scale.labels, scale.colors, strict=True))

    assert colors(1) == colors(0) | {"a": OUTDOOR.species[1]}


def test_the_legend_lists_many_species_by_their_whole_names_and_each_in_a_colour_of_its_own():
    names = [f"black_headed_gulls_{number}" for number in range(MAX_SPECIES)]
    changes = {"look.color_by": "species", "predators.count": 1, "species": {name: {"count": 1} for name in names}}
    scale = scale_of(start(changes).frame)
    assert scale.labels == ("flock", *names, "predators")
    swatches = np.asarray(legend_image(scale, 10, 1000))[:, 15, :3].tolist()
    assert len({color for color in scale.colors if [*ImageColor.getrgb(color)] in swatches}) == len(scale.labels)


def test_crowded_birds_are_brighter(render):
    def brightness(gap):
        positions = MIDAIR - np.outer(range(4), [0, 0, gap])
        frame = start(ROOMY | {"look.color_by": "crowding", "flock.model.path": "sphere"}, positions=positions).frame
        return render(frame, Camera(MIDAIR, 4, 0, 0, 45))[120, 160].sum()

    assert brightness(0.2) > brightness(1) > brightness(5)
