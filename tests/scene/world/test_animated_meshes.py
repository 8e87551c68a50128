"""A mesh's animation: what plays and when, nodes that are followed, and files that cannot be used."""

import numpy as np
import pytest
import trimesh
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

import flock3d
from flock3d import Flock3DError
from flock3d.scene.file_checks import check_files
from flock3d.scene.files.storage import read_scene, save_scene
from flock3d.scene.world.animated_props import MAX_RIGID_PARTS
from flock3d.scene.world.building import build_world
from tests.animated_files import AnimatedFile, about, block, sliding, swinging_arm, winding_numbers
from tests.helpers import BARE, ENGINES, first_push, fly, perched, start


def world_of(changes=None, **mesh):
    return build_world(flock3d.load_scene("boids", {"meshes": [mesh]} | (changes or {})))


def vertices_at(world, time):
    """Of all that moves, in the world."""
    (prop,) = world.animated_props
    (matrices,) = prop.rigid_poses(np.array([time])).matrices()
    parts = zip(prop.asset.rigid, matrices, strict=True)
    rigid = [piece.positions @ m[:3, :3].T + m[:3, 3] for asset, m in parts for piece in asset.centered_pieces]
    return np.vstack([*rigid, *(piece.positions for piece in prop.deformed(time))])


def center_at(world, time):
    return vertices_at(world, time).mean(axis=0)


@pytest.fixture
def van(tmp_path):
    return sliding(tmp_path / "van.glb", block(2, 2, 2), [0, 2], [(0, 1, 0), (10, 1, 0)])


def test_nested_nodes_move_exactly_and_the_rest_stands_still(tmp_path):
    file = AnimatedFile()
    shape = block(2, 1, 0.5, at=(1, 0, 0))
    blade = file.node("Blade", shape, translation=[0, 3, 0])
    cart = file.node("Cart", children=[blade], scale=[2, 2, 2])
    file.node("Shed", block(1, 1, 1, at=(0, 0.5, 9)))
    file.clip(blade, [0, 2], rotation=about("z", [0, 120]), scale=[(1, 1, 1), (3, 3, 3)])
    file.clip(cart, [0, 2], translation=[(0, 0, 0), (8, 0, 0)])
    world = world_of(path=file.save(tmp_path / "mill.glb"), position=[1, 2, 3], rotation=90, scale=0.5)

    in_file = 2 * (Rotation.from_euler("z", 30, degrees=True).apply(1.5 * shape.vertices) + np.array([1, 3, 0]))
    expected = Rotation.from_euler("y", 90, degrees=True).apply(0.5 * in_file) + np.array([1, 2, 3])
    assert vertices_at(world, 0.5) == pytest.approx(expected, abs=1e-5)
    assert not world.animated_props[0].deforms
    assert world.props[0].bounds.mean(axis=1) == pytest.approx([5.5, 2.25, 3], abs=1e-5)


@pytest.mark.parametrize(
    ("changes", "mesh", "begins"),
    [({}, {}, 0), ({"shot.start": 5}, {}, 5), ({"shot.start": 5}, {"starts_at": -1}, -1)],
)
def test_it_plays_once_from_its_start_and_holds_before_and_after(van, changes, mesh, begins):
    world = world_of(changes, path=van, **mesh)
    assert [center_at(world, begins + time)[0] for time in (-3, 0, 1, 2, 50)] == pytest.approx([0, 0, 5, 10, 10])


def test_blenders_frame_1_is_its_first_frame(tmp_path):
    frames = np.arange(1, 26)
    world = world_of(path=sliding(tmp_path / "a.glb", block(1, 1, 1), frames / 24, np.outer(frames, (1, 0, 0))))
    assert center_at(world, 0.5)[0] == pytest.approx(13)


def test_with_animate_off_it_stands_as_saved(van):
    world = world_of(path=van, animate=False)
    assert not world.animated_props
    assert world.props[0].bounds.mean(axis=1) == pytest.approx([0, 0, 0])


def test_of_clips_that_move_the_same_node_the_first_plays_or_the_one_that_is_named(tmp_path):
    file = AnimatedFile()
    node = file.node("Fox", block(1, 1, 1))
    for name, x in (("Walk", 1), ("Run", 7)):
        file.clip(node, [0, 1], name, translation=[(0, 0, 0), (x, 0, 0)])
    path = file.save(tmp_path / "fox.glb")
    assert center_at(world_of(path=path), 1)[0] == pytest.approx(1)
    assert center_at(world_of(path=path, clip="Run"), 1)[0] == pytest.approx(7)
    with pytest.raises(Flock3DError, match='no clip "Trot"; it has "Walk", "Run"'):
        world_of(path=path, clip="Trot")
    with pytest.raises(Flock3DError, match="cannot play together"):
        world_of(path=path, clip=["Walk", "Run"])


@pytest.mark.parametrize("kind", ["skin", "morph", "stretch"])
def test_a_mesh_that_deforms_is_posed_exactly_inside_close_proxies(tmp_path, kind):
    path, faces, expected_at = swinging_arm(tmp_path / "arm.glb")
    if kind != "skin":
        file = AnimatedFile()
        bar = block(6, 1, 1).subdivide().subdivide().subdivide()
        offsets = bar.vertices[:, :1] ** 2 * (0, 0.3, 0) if kind == "morph" else bar.vertices * (0.2, 0, 0)
        keys = {"weights": [0, 1]} if kind == "morph" else {"scale": [(1, 1, 1), (1.2, 1, 1)]}
        file.clip(file.node("Bar", bar, morph=offsets), [0, 1], **keys)
        path, faces = file.save(tmp_path / "bar.glb"), bar.faces

        def expected_at(time):
            return bar.vertices + time * offsets

    world = world_of(path=path)
    (prop,) = world.animated_props
    for time in np.random.default_rng(0).random(3):
        expected = expected_at(time)
        assert vertices_at(world, time) == pytest.approx(expected, abs=1e-5)
        (matrices,) = prop.collider_poses(np.array([time])).matrices()
        parts = zip(prop.asset.colliders, matrices, strict=True)
        hulls = np.vstack([asset.centered_pieces[0].corners @ m[:3, :3].T + m[:3, 3] for asset, m in parts])
        assert (winding_numbers(expected[::5], hulls) > 0.5).all()
        surface, _ = trimesh.sample.sample_surface(trimesh.Trimesh(expected, faces), 3000, seed=0)
        assert np.median(KDTree(surface).query(hulls[:, 0])[0]) < 0.15


def test_a_part_that_shrinks_to_nothing_is_still_rigid(tmp_path):
    file = AnimatedFile()
    node = file.node("Balloon", block(2, 2, 2), scale=[0, 0, 0], translation=[0, 9, 0])
    file.node("Post", block(1, 1, 1))
    file.clip(node, [0, 1, 2], scale=[(0, 0, 0), (2, 2, 2), (0, 0, 0)])
    path = file.save(tmp_path / "balloon.glb")
    world = world_of(path=path)
    assert [np.ptp(vertices_at(world, time)[:, 0]) for time in (0, 0.5, 1)] == pytest.approx([0, 2, 4], abs=1e-4)
    assert np.isfinite(fly(start({"flock.count": 20, "meshes": [{"path": path}]}), 2.5).birds.positions).all()


def test_what_cannot_be_animated_is_refused_by_name(tmp_path, van):
    with pytest.raises(Flock3DError, match=r"van.glb: all of it moves.*perches = 0"):
        world_of(path=van, perches=5)
    with pytest.raises(Flock3DError, match="tower: it has no clips"):
        world_of(path="tower", clip="Fall")
    file = AnimatedFile()
    first = file.node("", block(1, 1, 1))
    for node in [first, *(file.node("", mesh=0) for _ in range(MAX_RIGID_PARTS))]:
        file.clip(node, [0, 1], translation=[(0, 0, 0), (1, 0, 0)])
    with pytest.raises(Flock3DError, match="257 of its nodes move, and the limit is 256"):
        world_of(path=file.save(tmp_path / "debris.glb"))


def test_a_scene_that_was_saved_before_meshes_could_move_keeps_them_still(tmp_path, van):
    text = '[[meshes]]\npath = "van.glb"\nperches = 3\n[[events]]\ntime = 1\nset.meshes = [{ path = "van.glb" }]\n'
    (tmp_path / "take.toml").write_text(f"arithmetic = 3\n{text}")
    sim = flock3d.Simulation(read_scene(tmp_path / "take.toml").scene)
    assert not sim.frame.world.animated_props
    assert not fly(sim, 1.1).world.animated_props


@ENGINES
def test_a_goal_follows_a_node_of_a_file_with_no_mesh(tmp_path, engine):
    file = AnimatedFile()
    file.clip(file.node("Lure #1"), [0, 0.1, 0.2], translation=[(50, 1000, 0), (50, 1000, 0), (-50, 1000, 0)])
    goal = {"goal.weight": 1, "goal.follow": file.save(tmp_path / "lure.glb") + "#Lure #1"}
    sim = start(BARE | goal | {"engine": engine}, positions=[[0, 1000, 0]], velocities=[[0, 0, 8]])
    assert first_push(sim)[0, 0] > 3
    fly(sim, 0.2)
    assert first_push(sim)[0, 0] < -3


def test_a_followed_node_is_placed_and_timed_with_its_mesh(van):
    world = world_of({"scare.follow": f"{van}#Body"}, path=van, position=[0, 0, 4], rotation=90, scale=2, starts_at=3)
    (node,) = world.followed.values()
    assert node.positions(np.array([0, 4.0])) == pytest.approx(np.array([(0, 2, 4), (0, 2, -6)]), abs=1e-5)


def test_a_scare_that_follows_a_node_flushes_sitting_birds_at_its_radius(tmp_path):
    path = sliding(tmp_path / "dog.glb", block(1, 1, 1), [0, 4], [(0, 6, -20), (0, 6, 0)])
    scare = {"scare": {"active": True, "radius": 10, "follow": f"{path}#Body"}}
    sim = start(scare | {"flock.count": 1, "start.perched": True, "poles": [{"perches": 1}]})
    assert perched(fly(sim, 1.95)).all()
    assert not perched(fly(sim, 0.1)).any()


def test_a_follow_is_saved_relative_to_its_scene(tmp_path, van):
    save_scene(flock3d.load_scene("boids", {"goal.follow": f"{van}#a/../b#c"}), tmp_path / "shot.toml")
    assert 'follow = "van.glb#a/../b#c"' in (tmp_path / "shot.toml").read_text()
    assert flock3d.load_scene(tmp_path / "shot.toml").goal.follow == f"{van}#a/../b#c"


@pytest.mark.parametrize(
    ("follow", "message"),
    [
        ("van.glb#Boddy", "no node 'Boddy'; did you mean 'Body'"),
        ("van.glb#Wheel", "no node 'Wheel'; its nodes are \"Body\""),
        ("van.glb", "add # and the name of a node"),
        ("gone.glb#Body", "gone.glb"),
        ("cut.glb#Body", "cut.glb.*(damaged|cut short)"),
    ],
)
def test_a_node_that_cannot_be_followed_is_named_before_its_event_comes(tmp_path, van, follow, message):
    (tmp_path / "cut.glb").write_bytes((tmp_path / "van.glb").read_bytes()[:300])
    (tmp_path / "shot.toml").write_text(f'[[events]]\ntime = 900\nset.goal.follow = "{follow}"')
    with pytest.raises(Flock3DError, match=f"cannot follow .*{message}"):
        check_files(flock3d.load_scene(tmp_path / "shot.toml"))
