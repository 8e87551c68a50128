import numpy as np
import pytest
import trimesh
from scipy import ndimage

from flock3d.scene.camera.orbit import Camera
from flock3d.sim.frame import interpolate_frames
from tests.gltf_files import striped_square
from tests.helpers import MIDAIR, ROOMY, degrees_between, start, with_birds

BARE = ROOMY | {"look.guides": False}


@pytest.fixture
def outline(render):
    """Which pixels the birds cover."""
    empty = start(BARE | {"flock.count": 0}).frame

    def outline(frame, yaw=0, pitch=0, distance=1.5, size=(320, 240)):
        camera = Camera(MIDAIR, distance, yaw, pitch, 45)
        return np.abs(render(frame, camera, size) - render(empty, camera, size)).max(axis=2) > 6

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
        columns = np.nonzero(outline(interpolate_frames(before, sim.frame, share), distance=8))[1]
        assert columns.mean() + 0.5 == pytest.approx(160 + 120 * right, abs=0.5)


@pytest.mark.parametrize(("old", "new", "halfway"), [(0.1, 0.4, 0.25), (0.85, 1.15, 0.0), (839.85, 0.15, 0.0)])
def test_between_steps_a_wing_beats_on_from_the_older_phase_to_the_newer(outline, old, new, halfway):
    before, after, expected = (posed(efforts=1.0, wing_phases=phase) for phase in (old, new, halfway))
    drawn = outline(interpolate_frames(before, after, 0.5))
    wanted = outline(expected)
    assert (drawn != wanted).sum() < 0.05 * wanted.sum()


@pytest.mark.parametrize(
    ("mode", "stripes"), [(10497, "rgrgrg"), (33071, "rrrggg"), (33648, "grrggr")], ids=["repeat", "clamp", "mirror"]
)
def test_a_texture_is_drawn_past_its_edges_as_its_sampler_says(render, tmp_path, mode, stripes):
    (tmp_path / "a.gltf").write_text(striped_square(mode))
    camera = Camera(MIDAIR, 1.5, 0, 90, 45)
    pixels = render(posed(str(tmp_path / "a.gltf")), camera)
    middles = MIDAIR + np.outer((np.arange(6) - 2.5) / 6 * posed().scene.flock.model.size, [1, 0, 0])
    columns = (160 + 120 * camera.project(middles)[0][:, 0]).astype(int)
    assert "".join("rgb"[channel] for channel in pixels[120, columns].argmax(axis=1)) == stripes
