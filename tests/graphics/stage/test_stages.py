"""The baked stages: their light, where they meet the live ground, and how alike they are at every quality."""

import moderngl
import numpy as np
import pytest
from scipy import ndimage

from flock3d.core.files.paths import bundled_folder
from flock3d.graphics.film import to_radiance
from flock3d.graphics.passes.panorama import GRADED_SECTORS
from flock3d.graphics.passes.scrub import ScrubPass
from flock3d.graphics.quality import HIGH, LOW, MEDIUM
from flock3d.graphics.renderer import Renderer
from flock3d.graphics.stage import hill, panorama
from flock3d.graphics.stage.baked import read_baked
from flock3d.graphics.stage.daylight import daylight
from flock3d.graphics.stage.light import outdoor_light
from flock3d.graphics.stage.scrub import bushes
from flock3d.graphics.stage.textures import StageTextures
from flock3d.scene.camera.orbit import Camera
from scripts.stages.atmosphere import SUN_ELEVATIONS, bake_sky
from scripts.stages.horizons import HeightMap, horizon_sines
from tests.helpers import fly, start, to_display, with_birds

EMPTY = {"flock.count": 0}
SMALL = (160, 120)


def looking(eye, azimuth, elevation, field_of_view=45):
    ahead = panorama.directions(np.radians(azimuth), np.radians(elevation))
    return Camera(eye + 30 * ahead, 30, -azimuth, -elevation, field_of_view)


def test_the_stages_take_under_25_megabytes():
    assert 1e6 < sum(path.stat().st_size for path in bundled_folder("stages").rglob("*.*")) < 25e6


def test_the_stored_sky_is_what_the_script_makes():
    elevation = SUN_ELEVATIONS[20]
    ratios = daylight(elevation).sky / bake_sky(np.radians(elevation))
    assert ratios / ratios.mean(axis=(0, 1)) == pytest.approx(1, abs=0.005)


def test_the_filmic_curve_and_the_panoramas_rows_invert():
    values = np.random.default_rng(0).uniform(0, 0.99, 100)
    assert to_display(to_radiance(values)) == pytest.approx(values)
    assert panorama.row_of_elevation(panorama.elevation_of_row(1536 * values)) == pytest.approx(1536 * values)
    assert panorama.elevation_of_row(panorama.HEIGHT) == pytest.approx(np.pi / 2)


def test_the_sun_reddens_as_it_sinks_and_lights_the_clouds_after_it_has_left_the_land():
    sunlights = [daylight(elevation).sunlight for elevation in (60, 20, 5, 1)]
    assert (np.diff([land[0] / land[2] for land, _, _ in sunlights]) > 0).all()
    land, _, cirrus = daylight(-1.5).sunlight
    assert land.max() == 0 < cirrus[0]


def test_shade_is_lit_by_a_blue_sky_and_most_from_the_suns_side():
    light = outdoor_light((90, 10), 0.5, False)
    east, west, up = (np.append(normal, 1) @ light.ambient for normal in ((1, 0, 0), (-1, 0, 0), (0, 1, 0)))
    assert up[2] > 1.3 * up[0]
    assert east.sum() > 1.3 * west.sum()


def test_the_light_never_jumps_between_noon_and_night():
    lights = [outdoor_light((0, elevation), 0.5, False) for elevation in np.arange(-15, 62, 0.25)]
    skies = to_display(np.array([light.sky[60:] for light in lights]))
    assert abs(np.diff(skies, axis=0)).max() < 0.1


def test_a_wall_raises_the_horizon_on_its_own_side(monkeypatch):
    monkeypatch.setattr("scripts.stages.horizons.SIDE", 600)
    height_map = HeightMap(lambda x, z: 100.0 * (x > 100))
    sines = horizon_sines(height_map, np.zeros((1, 1, 3)), np.ones((1, 1), bool))[0, 0]
    assert sines[[4, 12]] == pytest.approx([0.5**0.5, 0], abs=0.08), "nearly toward +x, and away"


def test_the_hill_shades_its_far_foot_from_a_low_sun():
    far_foot, near_foot = hill.hill_horizon(np.array([-380.0, 380]), np.zeros(2), (1, 0))
    assert near_foot == 0
    assert far_foot == pytest.approx(0.27, abs=0.04), "a rise of 85 m over 310 m"


def test_from_every_side_a_raised_camera_sees_the_near_fields_over_the_crest():
    stored = np.asarray(read_baked("meadow", "land_shape", 3))[..., 2] / 255
    near, far = panorama.DISTANCE_RANGE
    eye_height, stand_off = 7.5, 50
    steps = np.arange(1, 300)
    for azimuth, column in zip(np.linspace(0, 2 * np.pi, 16, endpoint=False), stored.T[::64], strict=True):
        x, _, z = np.outer(panorama.directions(azimuth, 0), steps - stand_off)
        crest = np.arctan2(hill.hill_height(x, z) - eye_height, steps).max()
        assert np.degrees(crest) < -5
        assert near * (far / near) ** column[int(panorama.row_of_elevation(crest) / 8)] < 2200, "m, with the mist"


def test_clouds_shadow_part_of_the_land_at_noon(render):
    def land(cover):
        frame = start(EMPTY | {"look": {"time_of_day": 12, "clouds": cover}}).frame
        all_round = [looking((0, 12, 0), azimuth, -3, 4) for azimuth in (0, 90, 180, 270)]
        return np.sum([render(frame, camera, (240, 12), quality=MEDIUM) for camera in all_round], axis=3)

    assert 0.1 < (land(0.5) < 0.85 * land(0)).mean() < 0.7


@pytest.mark.parametrize("stage", ["meadow", "marsh"])
def test_more_cover_gives_more_cloud_in_the_very_next_picture(render, stage):
    def blue_share(cover):
        frame = start(EMPTY | {"look": {"stage": stage, "clouds": cover, "sun": [90, 50]}}).frame
        pixels = render(frame, looking((0, 5, 0), -100, 25), SMALL, quality=MEDIUM)
        return (pixels[..., 2] - pixels[..., 0]).mean()

    clear, light, half, heavy, overcast = map(blue_share, (0, 0.25, 0.5, 0.8, 1))
    assert clear > light > half > heavy > overcast
    assert overcast < 0.2 * clear


@pytest.mark.parametrize("hour", [12, 19])
@pytest.mark.parametrize(("eye", "azimuth"), [((0, 80, 0), 10), ((80, 80, -80), 45), ((-80, 70, 20), 250)])
def test_there_is_no_line_where_the_live_ground_meets_the_baked_land(render, hour, eye, azimuth):
    # The baked land follows half of the eye's level moves.
    join = hill.FOOT_RADIUS + 0.5 * panorama.directions(np.radians(azimuth), 0) @ eye
    radii = join + np.array([-45, -30, -15, 0, 50, 60, 70, 80])  # either side of their blend
    x, _, z = np.moveaxis(
        radii[:, None, None] * panorama.directions(np.radians(azimuth + np.linspace(-6, 6, 80)), 0), 2, 0
    )
    points = np.stack([x, hill.hill_height(x, z), z], axis=-1)
    offset = points[3, 40] - eye
    camera = looking(
        np.array(eye),
        np.degrees(np.arctan2(offset[0], -offset[2])),
        np.degrees(np.arcsin(offset[1] / np.linalg.norm(offset))),
        25,
    )
    pixels = render(start(EMPTY | {"look.time_of_day": hour}).frame, camera, (240, 240), quality=MEDIUM)
    columns, rows = (120 + (120, -120) * camera.project(points.reshape(-1, 3))[0]).astype(int).T
    live, baked = np.percentile(pixels[rows, columns].reshape(2, -1, 3), 85, axis=1)  # not the bushes
    assert abs(live - baked).max() < 12


def test_grass_has_the_colour_of_the_bare_ground_so_it_ends_in_no_line(render):
    frame = start(EMPTY).frame
    blades, bare = (render(frame, looking((0, 9, 40), 0, -22, 26), quality=quality) for quality in (HIGH, MEDIUM))
    by_row = (blades - bare)[20:].reshape(11, -1, 3).mean(axis=1)
    assert abs(by_row).max() < 14


@pytest.mark.parametrize("quality", [HIGH, LOW], ids=["high", "low"])
@pytest.mark.parametrize(("stage", "elevation"), [("meadow", 60), ("meadow", 9), ("marsh", 0)])
def test_starlings_stand_out_from_the_ground_below_them(render, quality, stage, elevation):
    look = {"look.stage": stage, "look.sun": [300, elevation]}
    frame = start(look | {"predators.count": 0, "trees": []}, "meadow").frame
    camera = Camera(frame.birds.positions.mean(axis=0), 25, 98, 60, 30)
    out_of_view = with_birds(frame, positions=frame.birds.positions + 500)
    with_flock, ground = (render(each, camera, quality=quality).mean(axis=2) for each in (frame, out_of_view))
    contrast = np.percentile(ground - with_flock, 99)
    clutter = (ground - ndimage.uniform_filter(ground, 21)).std()
    assert contrast > max(4.5 * clutter, 30)


@pytest.mark.parametrize("name", ["meadow", "murmuration"])
def test_a_stage_is_the_same_place_at_every_quality_and_from_its_graded_copy(gl, render, name):
    frame = start({"flock.count": 0, "predators.count": 0}, name).frame
    camera = looking((15, 5, 35), -25, 8)
    high, low = (render(frame, camera, quality=quality) for quality in (HIGH, LOW))
    assert abs((high - low).reshape(12, 20, 16, 20, 3).mean(axis=(1, 3))).mean() < 6

    live = Renderer(gl, is_live=True)
    for hour in (13, None):
        shown = start({"flock.count": 0, "look.sun": [90, 50]}, name).frame if hour else frame
        for _ in range(GRADED_SECTORS + 1):
            live.draw(shown, camera.orbited(1e-3 * _, 0), (320, 240), LOW)
    assert 0 < abs(np.asarray(live.read_image(), int) - low).mean() < 3


@pytest.mark.parametrize("quality", [HIGH, LOW], ids=["high", "low"])
def test_water_ripples_and_mirrors_the_flock(render, quality):
    changes = {"look.stage": "marsh", "flock.model": {"path": "sphere", "size": 4}}
    camera = looking((0, 3, 27), 0, 0)
    sim = start(changes | EMPTY)
    empty = render(sim.frame, camera, quality=quality)
    with_ball = render(start(changes, positions=[[4, 3, 0]]).frame, camera, quality=quality)
    rows, columns = np.nonzero(abs(with_ball - empty).sum(axis=2)[150:] > 40)
    ((right, up),), _ = camera.project([[4, -3, 0]])
    assert (columns.mean(), 150 + rows.mean()) == pytest.approx((160 + 120 * right, 120 - 120 * up), abs=5)
    later = render(fly(sim, 3), camera, quality=quality)
    assert abs(later - empty)[125:].mean() > 0.1
    assert abs(later - empty)[:100].max() <= 1


def test_specks_drift_in_the_sea(render):
    sim = start(EMPTY | {"look.stage": "sea"})
    camera = looking((0, 15, 0), 0, -20)
    before = render(sim.frame, camera, quality=LOW)
    assert 20 < (abs(render(fly(sim, 2), camera, quality=LOW) - before).max(axis=2) > 10).sum() < 2000


def test_a_fish_flashes_when_it_turns_its_flank_to_the_light(render):
    changes = {"look": {"stage": "sea", "sun": [180, 80]}, "flock.model": {"path": "fish", "size": 1}}
    frame = start(changes, positions=[[0, 13, 0]], velocities=[[5, 0, 0]]).frame

    def flank(roll):
        ups = np.array([[0, np.cos(roll), -np.sin(roll)]])
        return to_radiance(render(with_birds(frame, ups=ups), Camera(np.array([0, 13, 0]), 3, 0, 0, 45), SMALL) / 255)[
            57:63, 70:90
        ].mean()

    assert flank(np.radians(40)) > 3 * flank(np.radians(-15))


def test_no_bright_line_appears_as_the_horizon_crosses_a_row_of_pixels(render):
    frame = start(EMPTY, "murmuration").frame
    for pitch in np.linspace(0, 5 / SMALL[1], 12):  # the shore is many rows deep through this lens
        rows = render(frame, looking((0, 3.5, 0), -30, pitch, 5), SMALL).mean(axis=(1, 2))
        assert rows[58:63].max() < rows[[56, 64]].max() + 30


@pytest.mark.parametrize(("name", "eye", "azimuth"), [("meadow", (15, 5, 35), -5), ("murmuration", (70, 3.5, 90), -30)])
def test_impostors_stand_where_the_bushes_and_the_reeds_do(render, monkeypatch, name, eye, azimuth):
    frame = start({"flock.count": 0, "predators.count": 0, "trees": []}, name).frame

    def picture(quality):
        return render(frame, looking(eye, azimuth, -2, 20), (480, 120), quality=quality).sum(axis=2)

    high, low = picture(HIGH), picture(LOW)
    monkeypatch.setattr(ScrubPass, "draw", lambda *_: None)
    bare = picture(LOW)
    has_impostor = bare - low > 90
    assert has_impostor.mean() > 0.01
    assert (bare - high > 45)[has_impostor].mean() > 0.7


@pytest.mark.parametrize("quality", [HIGH, LOW], ids=["high", "low"])
@pytest.mark.parametrize(("azimuth", "elevation"), [(20, 35), (250, 18)], ids=["along", "uphill"])
def test_a_bush_on_the_hills_flank_casts_its_shadow_away_from_the_sun(render, quality, azimuth, elevation):
    x, y, z, height, *_ = bushes()[bushes()[:5, 3].argmax()]
    frame = start(EMPTY | {"look.sun": [azimuth, elevation]}).frame
    camera = Camera(np.array([x, y, z]), 60, 0, 89, 30)
    pixels = ndimage.uniform_filter(render(frame, camera, (240, 240), quality=quality).mean(axis=2), 5)
    xs, _, zs = (camera.target + np.outer([1.1, -1.1], height * panorama.directions(np.radians(azimuth), 0))).T
    points = np.column_stack([xs, hill.hill_height(xs, zs), zs])
    columns, rows = (120 + (120, -120) * camera.project(points)[0]).astype(int).T
    sunward, leeward = pixels[rows, columns]
    assert leeward < 0.7 * sunward


def test_textures_that_are_no_longer_used_are_released(gl, monkeypatch):
    monkeypatch.setattr("flock3d.graphics.stage.textures.MAX_BYTES", 0.5e6)
    textures = StageTextures(gl)
    files = [{"kept": "land_shape", "passing": f"horizon_{index:02}"} for index in range(16)]
    used = [textures.panoramas("meadow", each, 3) for each in files]
    assert used[-1]["kept"] is used[0]["kept"]
    assert textures.byte_count < 0.6e6
    assert isinstance(used[0]["passing"].mglo, moderngl.InvalidObject)
