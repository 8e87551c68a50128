from dataclasses import replace

import numpy as np
import pytest
import trimesh
from scipy import ndimage

from flock3d.graphics.frame_uniforms import light_of
from flock3d.graphics.gl.programs import refill
from flock3d.graphics.instances import SPAN_IN_PIXELS, SPRITE, Look, sort_by_detail
from flock3d.graphics.quality import HIGH
from flock3d.scene.camera.orbit import Camera
from flock3d.sim.frame import between
from tests.gltf_files import striped_square
from tests.helpers import MIDAIR, ROOMY, degrees_between, start, with_birds

BARE = ROOMY | {"look.guides": False}
NOBODY = np.zeros((0, 3))


@pytest.fixture
def outline(picture):
    """Which pixels the birds cover."""
    empty = start(BARE | {"flock.count": 0}).frame

    def outline(frame, yaw=0, pitch=0, distance=1.5, size=(320, 240)):
        camera = Camera(MIDAIR, distance, yaw, pitch, 45)
        return np.abs(picture(frame, camera, size) - picture(empty, camera, size)).max(axis=2) > 6

    return outline


def posed(model="songbird", velocity=(0, 0, 8), **pose):
    frame = start(BARE | {"flock.model.path": model}, positions=[MIDAIR], velocities=[velocity]).frame
    return with_birds(frame, **{name: np.array([value]) for name, value in pose.items()})


@pytest.mark.parametrize("velocity", [*np.vstack([8 * np.eye(3), -8 * np.eye(3)]), (3, 5, -4)], ids=str)
def test_the_beak_points_along_the_velocity_on_screen(outline, tmp_path, velocity):
    trimesh.creation.cone(0.5, 6).export(tmp_path / "cone.stl")
    frame = posed(str(tmp_path / "cone.stl"), velocity)
    for yaw in (35, 125):
        rows, columns = np.nonzero(outline(frame, yaw, 30, distance=9, size=(480, 480)))
        points = np.column_stack([columns, -rows, 0 * rows]) - np.mean([columns, -rows, 0 * rows], axis=1)
        axis = np.linalg.svd(points, full_matrices=False)[2][0]
        toward_point = axis * np.sign(np.mean((points @ axis) ** 3))
        expected = Camera(MIDAIR, 9, yaw, 30, 45).axes @ velocity * (1, 1, 0)
        assert degrees_between(toward_point, expected) < 1


@pytest.mark.parametrize("model", ["songbird", "hawk"])
def test_wings_beat_with_effort_hold_still_in_a_glide_and_fold_on_a_perch(outline, model):
    def wingtip_row(effort, phase):
        covered = outline(posed(model, efforts=effort, wing_phases=phase))
        return np.flatnonzero(covered[:, np.flatnonzero(covered.any(axis=0))[0]]).mean()

    assert wingtip_row(1, 0.75) - wingtip_row(1, 0.25) > 70
    assert wingtip_row(0, 0.75) == wingtip_row(0, 0.25)
    spread, folded = (outline(posed(model, efforts=0, settling=settling)).any(axis=0).sum() for settling in (0, 2))
    assert folded < spread / 4


def test_a_banked_bird_is_drawn_banked(outline):
    rows, columns = np.nonzero(outline(posed(efforts=0, ups=[0.5**0.5, 0.5**0.5, 0])))
    assert np.polyfit(columns, rows, 1)[0] == pytest.approx(1, abs=0.15)


@pytest.mark.parametrize("count", [0, 1, 63, 65, 10_001, 2])
def test_every_bird_is_drawn(outline, count):
    rows, columns = np.divmod(np.arange(count), 101)
    positions = MIDAIR + 2 * np.column_stack([columns - 50, rows - 50, 0 * rows])
    frame = start(BARE | {"flock.model": {"path": "sphere", "size": 0.5}}, positions=positions).frame
    assert ndimage.label(outline(frame, distance=260, size=(1100, 1100)))[1] == count


def test_birds_are_drawn_between_steps(outline):
    sim = start(
        BARE | {"dt": 0.1, "flock.noise": 0, "flock.model.path": "sphere"}, positions=[MIDAIR], velocities=[[8, 0, 0]]
    )
    before = sim.frame
    sim.step()
    for share in (0, 0.25, 1):
        place = before.birds.positions + share * (sim.frame.birds.positions - before.birds.positions)
        ((right, _),), _ = Camera(MIDAIR, 8, 0, 0, 45).project(place)
        columns = np.nonzero(outline(between(before, sim.frame, share), distance=8))[1]
        assert columns.mean() + 0.5 == pytest.approx(160 + 120 * right, abs=0.5)


@pytest.mark.parametrize(("old", "new", "halfway"), [(0.1, 0.4, 0.25), (0.85, 1.15, 0.0), (839.85, 0.15, 0.0)])
def test_between_steps_a_wing_beats_on_from_the_older_phase_to_the_newer(outline, old, new, halfway):
    before, after, expected = (posed(efforts=1.0, wing_phases=phase) for phase in (old, new, halfway))
    drawn, wanted = outline(between(before, after, 0.5)), outline(expected)
    assert (drawn != wanted).sum() < 0.05 * wanted.sum()


@pytest.mark.parametrize("distance", [2, 3, 5])
def test_a_shadow_darkens_no_pixel_twice(picture, distance):
    bare = {"look": {"guides": False, "time_of_day": 12}}
    frame, empty = (start(bare, positions=at, velocities=[[0, 0, 8]] * len(at)).frame for at in ([[0, 5, 0]], NOBODY))
    sun = light_of(frame.scene).to_sun
    camera = Camera(frame.birds.positions[0] - 5 * sun / sun[1], distance, 40, 50, 45)
    shaded, lit = (
        picture(each, camera, (640, 480), quality=replace(HIGH, samples=0, lavish=False))[..., 1]
        for each in (frame, empty)
    )
    darkening = (1 - shaded / lit)[shaded != lit]
    assert len(darkening) > 200
    assert np.ptp(darkening) < 0.03


@pytest.mark.parametrize(
    ("mode", "stripes"), [(10497, "rgrgrg"), (33071, "rrrggg"), (33648, "grrggr")], ids=["repeat", "clamp", "mirror"]
)
def test_a_texture_is_drawn_past_its_edges_as_its_sampler_says(picture, tmp_path, mode, stripes):
    (tmp_path / "a.gltf").write_text(striped_square(mode))
    pixels = picture(posed(str(tmp_path / "a.gltf")), camera := Camera(MIDAIR, 1.5, 0, 90, 45))
    middles = MIDAIR + np.outer((np.arange(6) - 2.5) / 6 * posed().scene.flock.model.size, [1, 0, 0])
    columns = (160 + 120 * camera.project(middles)[0][:, 0]).astype(int)
    assert "".join("rgb"[channel] for channel in pixels[120, columns].argmax(axis=1)) == stripes


def test_the_tree_and_the_box_are_drawn(picture):
    bare = picture(start({"flock.count": 0, "look.guides": False}).frame)
    for changes in ({"look.guides": False, "trees": [{}]}, {"look.guides": True}):
        assert (np.abs(picture(start({"flock.count": 0} | changes).frame) - bare).max(axis=2) > 8).sum() > 200


def test_between_two_steps_nothing_is_uploaded_and_no_picture_makes_gl_objects(picture, gl, monkeypatch):
    sim = start({"flock.count": 3000}, "meadow")
    picture(before := sim.frame), picture(before)
    sim.step()
    uploads = []
    monkeypatch.setattr("flock3d.graphics.instances.refill", lambda *arguments: uploads.append(refill(*arguments)))
    for maker in ("buffer", "texture", "vertex_array", "framebuffer", "program"):
        monkeypatch.delattr(type(gl), maker)
    first, second = (picture(between(before, sim.frame, share)) for share in (0.2, 0.9))
    assert len(uploads) == 2, "one for the birds and one for the hawk"
    assert (first != second).any()


def test_over_the_triangle_budget_the_nearest_birds_keep_their_detail():
    birds = start(BARE, positions=MIDAIR - np.outer(np.arange(100), [0, 0, 0.5])).frame.birds
    look = Look(Camera(MIDAIR, 1, 0, 0, 45), 720, replace(HIGH, triangles=9000), [1000, 100, 10], 1)
    order, counts = sort_by_detail(birds, np.full(100, 9.0), look)
    assert counts.tolist() == [3, 30, 67, 0]
    assert order[:3].max() < 5


@pytest.mark.parametrize("pixels", [*SPAN_IN_PIXELS, SPRITE])
def test_a_bird_does_not_pop_as_its_level_of_detail_changes(picture, pixels):
    row = MIDAIR + np.outer(np.arange(-2, 3), [1.3, 0, 0])
    frame, empty = (start(BARE, positions=at, velocities=[[0, 5, 6]] * len(at)).frame for at in (row, row[:0]))

    def ink(span_in_pixels):
        camera, detail = (
            Camera(MIDAIR, 0.8 * 240 / np.tan(np.radians(5)) / span_in_pixels, 0, -30, 10),
            replace(HIGH, detail=1),
        )
        drawn, behind = (picture(each, camera, (960, 480), quality=detail) for each in (frame, empty))
        return np.abs(drawn - behind).sum() / span_in_pixels**2

    assert ink(1.2 * pixels) / ink(0.8 * pixels) == pytest.approx(1, abs=0.3)


@pytest.mark.parametrize("pixels", [80, 25, 6, 3, 0.6])
def test_at_every_level_of_detail_a_bird_that_rolls_to_show_its_wings_darkens_the_sky(picture, pixels):
    across = min(int(150 / pixels) + 1, 12)
    grid = np.indices((across, across, 1)).reshape(3, -1).T - (across - 1) / 2 * np.array([1, 1, 0])
    bare = BARE | {"flock.model": {"path": "starling", "size": 1}}
    frame = start(bare, positions=MIDAIR + 210.3 / across / pixels * grid, velocities=[[8, 0, 0]] * len(grid)).frame
    camera = Camera(MIDAIR, 120 / np.tan(np.radians(5)) / pixels, 0, 0, 10)
    sky = picture(start(bare | {"flock.count": 0}).frame, camera)

    def ink(roll):
        ups = np.tile([0, np.cos(np.radians(roll)), -np.sin(np.radians(roll))], (len(grid), 1))
        return np.abs(picture(with_birds(frame, ups=ups), camera) - sky).sum()

    assert ink(80) > 1.5 * ink(30) > 1.5 * 1.8 * ink(0)
