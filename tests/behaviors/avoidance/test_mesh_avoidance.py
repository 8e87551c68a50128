"""Birds among users' meshes. What they cross and stand on is worked out here without the product's own colliders."""

import numpy as np
import pytest
import trimesh
from scipy.spatial.distance import pdist

import flock3d
from flock3d import Flock3DError
from flock3d.geometry.mesh import grid_faces
from flock3d.scene.world.perches import STANDING_HEIGHT
from tests.helpers import CALM, NO_RULES, bits, corrections, crossings, fly, norm, perched, start, tracks

ALONE = CALM | NO_RULES | {"world.size": [200, 60, 200]}


def box(size, middle):
    return trimesh.creation.box(size).apply_translation(middle)


def sheet(*corners):
    return trimesh.Trimesh(corners, [[0, 1, 2], [0, 2, 3]], process=False)


def hills(x, z):
    return 7 + 5 * np.sin(x / 7) * np.cos(z / 9)


def terrain():
    x, z = (each.ravel() for each in np.meshgrid(*[np.linspace(-40, 40, 41)] * 2))
    return trimesh.Trimesh(np.column_stack([x, hills(x, z) - 2, z]), grid_faces(41, 41))


WALL = sheet((-12, 0, 0), (12, 0, 0), (12, 22, 0), (-12, 22, 0))
ARCH = box((9, 20, 2), (-6.5, 10, 0)) + box((9, 20, 2), (6.5, 10, 0)) + box((4, 6, 2), (0, 17, 0))
STEPS = box((10, 6, 10), (0, 3, 0)) + box((6, 12, 6), (0, 6.01, 0))


@pytest.fixture
def saved(tmp_path):
    def saved(mesh, name="thing.obj", **settings):
        mesh.export(tmp_path / name)
        return [{"path": str(tmp_path / name), **settings}]

    return saved


@pytest.mark.parametrize("side", [1, -1], ids=["front", "back"])
def test_a_bird_turns_from_a_one_sided_wall_in_good_time(saved, side):
    sim = start(ALONE | {"meshes": saved(WALL)}, positions=[[1, 11, 30 * side]], velocities=[[0, 0, -8 * side]])
    path = tracks(sim, 6)[:, 0]
    assert norm(path - np.clip(path, (-12, 0, 0), (12, 22, 0))).min() > 0.6
    assert abs(path[np.flatnonzero(norm(path[:, :2] - (1, 11)) > 0.1)[0], 2]) > 5, "it begins to turn early"
    assert corrections(sim) == 0


@pytest.mark.parametrize("aside", [0, 1.6, 2.4])
def test_a_bird_flies_through_an_arch_even_if_it_has_to_bend_its_course(saved, aside):
    sim = start(ALONE | {"meshes": saved(ARCH)}, positions=[[aside, 8, -25]], velocities=[[0, 0, 8]])
    path = tracks(sim, 5)[:, 0]
    x, y, _ = path[np.abs(path[:, 2]).argmin()]
    assert (path[-1, 2] > 8, abs(x) < 1.7, y < 14) == (True, True, True)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"avoidance.method": "field"},
        {"dt": 0.2, "flock.max_speed": 40},
        {"flock.max_acceleration": 2},
        {"world.flat": True},
        {"engine": "numpy"},
        pytest.param({"engine": "gpu"}, marks=pytest.mark.gpu),
    ],
    ids=str,
)
def test_no_path_crosses_a_mesh_however_hard_the_birds_are_driven_at_it(saved, changes):
    mesh = ARCH + WALL.copy().apply_translation((0, 0, 6))
    driven = {"flock.count": 80, "predators.count": 1, "goal.weight": 10, "goal.position": [5, 10, 0], "dt": 1 / 30}
    sim = start(driven | changes | {"meshes": saved(mesh)})
    paths = tracks(sim, 1.5 if "engine" in changes else 12)
    assert crossings(paths, mesh.triangles) == 0
    assert not ((abs(abs(paths[..., 0]) - 6.5) < 4.5) & (paths[..., 1] < 20) & (abs(paths[..., 2]) < 1)).any()
    assert np.median(norm(np.diff(paths, axis=0))) > 2 * sim.scene.dt, "birds are stuck"
    sim.set("meshes.0.avoid", False)
    assert changes or crossings(tracks(sim, 3), mesh.triangles) > 0


def test_a_mesh_keeps_its_own_origin_and_units_and_is_placed_by_its_settings(saved):
    placed = {"up": "z", "rotation": 90, "scale": 0.01, "position": [3, 1, 5]}
    (prop,) = start({"meshes": saved(box((200, 400, 600), (100, 0, 300)), **placed)}).frame.world.props
    assert prop.bounds == pytest.approx(np.array([(1, 5), (1, 7), (3, 5)]))


@pytest.mark.parametrize("when", ["from the start", "dropped in"])
def test_a_terrain_is_ground_to_fly_over(saved, when):
    sim = start({"flock.count": 200, "goal.weight": 1, "goal.position": [0, 0, 0]})
    fly(sim, 4)
    sim.set("meshes", saved(terrain(), "land.ply"))
    sim.reset() if when == "from the start" else None
    x, y, z = np.moveaxis(tracks(sim, 8), 2, 0)
    assert (y - hills(x, z) + 2).min() > -0.1
    assert np.quantile(y[120:] - hills(x, z)[120:] + 2, 0.01) > 0.5


@pytest.mark.parametrize("inside_out", [False, True])
def test_birds_are_put_out_of_a_closed_mesh_that_is_moved_onto_them(saved, inside_out):
    sim, mesh = start(), box((20, 20, 20), (0, 10, 0))
    mesh.invert() if inside_out else None
    sim.set("meshes", saved(mesh, "block.stl"))
    assert np.abs(sim.frame.birds.positions - (0, 10, 0)).max(axis=1).min() > 10


def test_birds_land_on_ledges_spaced_and_with_their_feet_on_them_and_leave_again(saved):
    sim = start(
        {"flock.count": 40, "perching": {"stop_mode": True, "takeoff_rate": 0}, "meshes": saved(STEPS, perches=50)}
    )
    paths, seats = tracks(sim, 20), sim.frame.birds.positions
    assert perched(sim.frame).all()
    out, feet = np.abs(seats[:, ::2]).max(axis=1), seats[:, 1] - STANDING_HEIGHT * 0.8
    assert feet == pytest.approx(np.where(out > 3.01, 6, 12.01), abs=0.01)
    assert np.where(out > 3.01, 5 - out, 3 - out).max() < 0.4, "the edges come first"
    assert pdist(seats).min() >= 0.8
    sim.set("perching.stop_mode", False)
    assert crossings(np.vstack([paths, tracks(sim, 5)]), STEPS.triangles) == 0
    assert (sim.frame.birds.states == flock3d.State.FLYING).all()


def test_the_top_of_a_wall_with_no_thickness_is_a_ridge_to_sit_on(saved):
    x, y, z = start({"meshes": saved(WALL, perches=12)}).frame.world.perches.positions
    assert (len(x), y, z) == (12, pytest.approx(22 + STANDING_HEIGHT * 0.8), pytest.approx(0))


def test_no_bird_flies_through_a_thick_bough():
    sim = start({"goal": {"weight": 4, "position": [-5, 6, 9]}, "flock.count": 200}, "meadow")
    wood = fly(sim, 1).world.branches
    thick, points = wood.radii > 0.11, tracks(sim, 8).reshape(-1, 3)
    points = points[norm(points - (-5, 6, 9)) < 7]
    assert len(points) > 5000
    assert thick.sum() > 16
    for first, last, radius in zip(wood.starts[thick], wood.ends[thick], wood.end_radii[thick], strict=True):
        along = ((points - first) @ (last - first) / norm(last - first) ** 2).clip(0, 1)
        assert norm(points - first - np.outer(along, last - first)).min() > radius


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("gone.glb", None, "No such file"), ("a.glb", "junk", "damaged"), ("a.fbx", "", "tower")],
)
def test_a_mesh_that_cannot_be_read_gets_its_cause_and_changes_nothing(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content) if content is not None else None
    sim, untouched = start(), start()
    with pytest.raises(Flock3DError, match=cause):
        sim.set("meshes", [{"path": str(tmp_path / name)}])
    assert (sim.scene, bits(fly(sim, 0.2))) == (untouched.scene, bits(fly(untouched, 0.2)))


def test_a_take_with_a_moving_mesh_finds_its_file_from_anywhere_and_repeats(saved, tmp_path):
    sim = start({"flock.count": 50, "meshes": saved(ARCH, perches=9)})
    fly(sim, 1)
    sim.set("meshes.0.position", [3, 0, 1])
    fly(sim, 1)
    sim.save(tmp_path / "take.toml")
    moved = tmp_path.rename(tmp_path.with_name(tmp_path.name + " moved"))
    assert bits(fly(flock3d.Simulation(flock3d.load_scene(moved / "take.toml")), 2)) == bits(sim.frame)
