"""OpenEXR, against rays that are cast at the birds' triangles in numpy."""

from pathlib import Path

import numpy as np
import OpenImageIO
import pytest
from PIL import Image

from flock3d import load_scene
from flock3d.app.filming import film
from flock3d.scene.camera.orbit import Camera
from flock3d.scene.creatures import load_model
from flock3d.scene.creatures.creature import clip_traits, gaits
from tests.animated_files import block, sliding, swinging_arm
from tests.helpers import GPU, to_display

pytestmark = pytest.mark.usefixtures("in_empty_folder", "gl")

SIZE = np.array([200, 150])
SHOT = """
shot = { start = 0.21, fps = 24, frames = 2 }
flock = { count = 3, model.display_scale = 1.5 }
start = { positions = [[0, 10, 0], [1.2, 10.5, 0], [0, 10, -300]], velocities = [[4, 3, 0], [4, 3, 0], [4, 3, 0]] }
world.boundary = "open"
look.quality = "medium"
camera.keyframes = [
    { time = 0, target = [0.6, 10.5, 0], distance = 2.5, yaw = 20, pitch = 5 },
    { time = 0.6, target = [4, 12, 0], yaw = -20, roll = 20, field_of_view = 60 },
]
"""
RENDER = "render a.toml --size 200x150"


@pytest.fixture(autouse=True)
def shot(in_empty_folder):
    Path("a.toml").write_text(SHOT)


def read_exr(path):
    image = OpenImageIO.ImageBuf(str(path))
    return dict(zip(image.spec().channelnames, np.moveaxis(image.get_pixels(), 2, 0), strict=True))


def in_pixels(points, camera):
    """From the picture's lower left corner, and the depth."""
    right, up, ahead = camera.axes @ (points - camera.eye).T
    focal_length = SIZE[1] / 2 / np.tan(np.radians(camera.field_of_view / 2))
    return np.column_stack([right, up]) * focal_length / ahead[:, None] + SIZE / 2, ahead


def triangles(frame, row):
    """Of one bird at its finest, (T, 3, 3) m."""
    model = frame.scene.flock.model
    creature = load_model(model)
    birds = frame.birds
    gait = (1 - birds.share) * gaits(birds.before)[row] + birds.share * gaits(birds.after)[row]
    blend = 3 * (gait % 1) ** 2 - 2 * (gait % 1) ** 3
    weights = np.zeros(creature.levels[0][0].poses.shape[1])
    for clip, share in zip(creature.clips[int(gait) :], (1 - blend, blend), strict=False):
        playhead = clip.count * clip.phases(birds.wing_phases, clip_traits(birds), model.size, frame.clock)[row]
        weights[clip.first + int(playhead)] += share * (1 - playhead % 1)
        weights[clip.first + (int(playhead) + 1) % clip.count] += share * (playhead % 1)
    posed = np.concatenate([(weights @ piece.poses)[piece.faces] for piece in creature.levels[0]])
    axes = np.array([np.cross(birds.ups[row], birds.headings[row]), birds.ups[row], birds.headings[row]])
    return birds.positions[row] + model.display_scale * birds.wingspans(frame.groups[0][1])[row] * posed @ axes


def cast(pixel, depth, corners, camera):
    """The triangle on the ray through a pixel's centre that is nearest to a depth, where in it, and its own depth."""
    ray = np.append((pixel + 0.5 - SIZE / 2) / (SIZE[1] / 2) * camera.tan_half_fov, 1) @ camera.axes
    first, second, third = (corners - camera.eye).swapaxes(0, 1)
    volumes = np.column_stack([np.cross(a, b) @ ray for a, b in ((second, third), (third, first), (first, second))])
    weights = volumes / (volumes.sum(axis=1, keepdims=True) + 1e-30)
    hits = np.flatnonzero((weights > -0.02).all(axis=1))  # rasterizing snaps the corners to 1/256 pixel
    depths = np.einsum("tc,tcx,x->t", weights[hits], corners[hits] - camera.eye, camera.axes[2])
    nearest = abs(depths - depth).argmin()
    return hits[nearest], weights[hits[nearest]], depths[nearest]


@pytest.mark.parametrize("engine", ["numba", GPU])
def test_the_motion_is_where_each_point_of_a_bird_is_in_the_next_frame(flock3d, engine):
    flock3d(f"{RENDER} --set engine={engine} --exr -o out/")
    exr = {name: values[::-1].T for name, values in read_exr("out/frame_00002.exr").items()}  # by x and y
    times = [0.21 + 1 / 24, 0.21 + 2 / 24]
    scene = load_scene("a.toml", {"engine": engine})
    (frame, (camera,)), (later, (later_camera,)) = film(scene, times, lambda _: 4 / 3, lambda _: None)
    for bird in (0, 1):
        pixels = np.argwhere(exr["id"] == bird)
        assert len(pixels) > 150
        corners, later_corners = triangles(frame, bird), triangles(later, bird)
        for x, y in pixels[:: len(pixels) // 30]:
            triangle, weights, depth = cast(np.array([x, y]), exr["Z"][x, y], corners, camera)
            (arrives,), _ = in_pixels((weights @ later_corners[triangle])[None], later_camera)
            assert exr["Z"][x, y] == pytest.approx(depth, abs=2e-3)
            assert (x + 0.5 + exr["motion.x"][x, y], y + 0.5 + exr["motion.y"][x, y]) == pytest.approx(arrives, abs=0.1)
        assert np.ptp(exr["motion.y"][exr["id"] == bird]) > 3, "the wings move otherwise than the body"


def test_a_far_bird_has_its_centres_motion_wherever_it_shows(flock3d):
    Path("a.toml").write_text(SHOT.replace("distance = 2.5", "distance = 150").replace("pitch = 5", "pitch = 20"))
    flock3d(f"{RENDER} --set look.hidden=1,2 -o a.exr")
    exr = read_exr("a.exr")
    shot = film(load_scene("a.toml"), [0.21 + 1 / 24, 0.21 + 2 / 24], lambda _: 4 / 3, lambda _: None)
    (begins, depth), (ends, _) = (in_pixels(frame.birds.positions[:1], camera) for frame, (camera,) in shot)
    shows = exr["A"] > 0
    assert 0 < shows.sum() <= 9
    assert np.array_equal(exr["id"], np.where(shows, 0, -1))
    for name, expected in zip(("motion.x", "motion.y", "Z"), (*(ends - begins)[0], depth[0]), strict=True):
        assert exr[name][shows] == pytest.approx(expected, abs=0.01)


def test_the_colour_is_the_pngs_before_its_curve_and_the_shutter_blurs_only_that(flock3d):
    for flags in ("-o a.exr", "--transparent -o a.png", "--shutter 180 -o blurred.exr"):
        flock3d(f"{RENDER} {flags}")
    sharp, blurred, png = read_exr("a.exr"), read_exr("blurred.exr"), np.asarray(Image.open("a.png"))
    assert set(sharp) == {*"RGBAZ", "motion.x", "motion.y", "id"}
    assert abs(255 * sharp["A"] - png[..., 3]).max() < 1
    assert abs(255 * to_display(sharp["G"]) - png[..., 1])[sharp["A"] == 1].max() < 1.5
    assert all(np.array_equal(sharp[name], blurred[name]) for name in ("Z", "id", "motion.x", "motion.y"))
    assert (blurred["A"] > 0).sum() > 1.2 * (sharp["A"] > 0).sum()
    assert [blurred[name].sum() for name in "GA"] == pytest.approx([sharp[name].sum() for name in "GA"], rel=0.15)
    empty = sharp["A"] == 0
    assert [np.unique(sharp[name][empty]).tolist() for name in ("G", "Z", "motion.x", "id")] == [[0], [1e10], [0], [-1]]
    assert "display_scale = 1.5" in OpenImageIO.ImageBuf("a.exr").spec()["scene"]


def test_every_pixel_of_an_antialiased_bird_has_its_id_and_none_is_a_mean(flock3d):
    flock3d(f"{RENDER} --set look.quality=high -o a.exr")
    exr = read_exr("a.exr")
    assert (exr["A"] % 1 > 0).sum() > 100
    assert ((exr["A"] > 0) & (exr["id"] < 0)).sum() < 0.01 * (exr["A"] > 0).sum()
    assert set(exr["id"].ravel()) == {-1, 0, 1, 2}


def test_a_moving_holdout_hides_birds_and_has_a_depth_and_a_motion_but_no_id(flock3d):
    Path("wall.obj").write_text("v -9 0 0\nv 9 0 0\nv 9 30 0\nv -9 30 0\nf 1 2 3 4\n")
    Path("a.toml").write_text("""
        shot = { start = 0.1, fps = 10, frames = 1 }
        camera = { target = [0, 10, 0], distance = 52, yaw = 0, pitch = 0, field_of_view = 90 }
        meshes = [{ path = "wall.obj", position = [0, 0, 50], draw = "holdout", avoid = false }]
        events = [{ time = 0, over = 1, ease = "linear", set = { "meshes.0.position" = [1, 0, 50] } }]
    """)
    flock3d(f"{RENDER} --birds 20 -o a.exr")
    exr = read_exr("a.exr")
    for name, expected in {"A": 0, "id": -1, "Z": 2, "motion.x": 0.1 / 2 * 75, "motion.y": 0}.items():
        assert abs(exr[name] - expected).max() < 1e-3


@pytest.mark.parametrize("kind", ["rigid", "skinned"])
def test_an_animated_holdouts_motion_follows_its_vertices(flock3d, kind):
    _, faces, vertices_at = swinging_arm(Path("thing.glb"))
    if kind == "rigid":
        bar = block(6, 1, 1, at=(0, 5, 0))
        sliding(Path("thing.glb"), bar, [0, 1], [(0, 0, 0), (0, 0, -4)])
        faces, vertices_at = bar.faces, lambda time: bar.vertices - (0, 0, 4 * time)
    Path("a.toml").write_text("""
        shot = { start = 0.2, fps = 5, frames = 1 }
        camera = { target = [0, 5, 0], distance = 8, pitch = 50 }
        meshes = [{ path = "thing.glb", draw = "holdout", avoid = false, starts_at = 0 }]
    """)
    flock3d(f"{RENDER} --birds 0 -o a.exr")
    exr = {name: values[::-1].T for name, values in read_exr("a.exr").items()}
    camera = Camera.of_scene(load_scene("a.toml"), 4 / 3)
    assert exr["motion.y"].max() > 5
    for x, y in np.argwhere(exr["Z"] < 100)[::100]:
        triangle, weights, _ = cast(np.array([x, y]), exr["Z"][x, y], vertices_at(0.2)[faces], camera)
        (arrives,), _ = in_pixels((weights @ vertices_at(0.4)[faces[triangle]])[None], camera)
        assert (x + 0.5 + exr["motion.x"][x, y], y + 0.5 + exr["motion.y"][x, y]) == pytest.approx(arrives, abs=0.1)


@pytest.mark.parametrize("change", ["world.size = [20, 20, 20]", "events = [{ time = 0.02, set.flock.count = 0 }]"])
def test_a_bird_that_crosses_a_seam_or_is_removed_moves_straight_on(flock3d, change):
    Path("a.toml").write_text(f"""
        shot = {{ fps = 20, frames = 1 }}
        world.boundary = "wrap"
        flock = {{ count = 1, noise = 0, cruise_speed = 8, model.path = "sphere" }}
        start = {{ positions = [[9.9, 10, 0]], velocities = [[8, 0, 0]] }}
        camera = {{ target = [9.9, 10, 0], distance = 10, yaw = 0, pitch = 0, field_of_view = 90 }}
        {change}
    """)
    flock3d(f"{RENDER} -o a.exr")
    exr = read_exr("a.exr")
    assert np.median(exr["motion.x"][exr["id"] == 0]) == pytest.approx(8 / 20 / 10 * 75, rel=0.07)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a.toml --exr -o a.mp4", "needs a folder"),
        ("a.toml --stack 1 -o a.exr", "--stack"),
        ("a.toml --versus seed=2 -o a.exr", "side by side"),
        ("notebook --exr -o out/", "letters"),
        ("a.csv --size 8x8 -o a.exr", "the id 16777217"),
    ],
)
def test_what_an_exr_cannot_hold_is_refused(flock3d, line, message):
    Path("a.csv").write_text("t,id,x,y,z\n" + "".join(f"{t},16777217,{8 * t},5,0\n" for t in range(3)))
    assert message in flock3d(f"render {line}", status=2)
    assert {path.name for path in Path().iterdir()} == {"a.toml", "a.csv"}
