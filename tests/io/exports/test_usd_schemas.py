"""What a renderer that keeps to USD's schemas needs of a shot."""

import numpy as np
import pytest
from pxr import Usd, UsdGeom, UsdLux, UsdShade, UsdSkel

from flock3d.scene.camera.orbit import Camera
from tests.gltf_files import striped_square
from tests.helpers import frames, start
from tests.io.exports.helpers import open_shot


@pytest.fixture(scope="module")
def shot(tmp_path_factory):
    """The stage, and the frames that went into it."""
    folder = tmp_path_factory.mktemp("shot")
    (folder / "kite.gltf").write_text(striped_square(33648))
    sim = start({"flock.count": 5, "predators.model.path": str(folder / "kite.gltf")}, "meadow")
    sim.set("meshes", [{"position": [9, 1, -4], "rotation": [0, 90, 0], "scale": 0.5}, {"draw": "hidden"}])
    with open_shot(folder / "shot.usdc", sim.scene, 30) as add:
        taken = list(frames(sim, 0.1, every=2))
        for frame in taken:
            add(frame, Camera.of_scene(sim.scene, 1.5))
    return Usd.Stage.Open(str(folder / "shot.usdc")), taken


def test_velocities_are_in_metres_a_second_so_motion_blur_carries_a_bird_to_its_next_place(shot):
    stage, taken = shot
    birds = UsdGeom.PointInstancer.Get(stage, "/Shot/Birds")
    assert np.array(birds.GetVelocitiesAttr().Get(2)) == pytest.approx(taken[1].birds.velocities)
    carried = np.array(birds.ComputeInstanceTransformsAtTime(3, 2))[:, 3, :3]
    assert carried == pytest.approx(taken[2].birds.positions, abs=0.03)


def test_a_mesh_stands_where_the_birds_met_it_and_a_hidden_one_is_left_out(shot):
    stage, taken = shot
    (mesh,) = stage.GetPrimAtPath("/Shot/Meshes").GetChildren()
    room = UsdGeom.BBoxCache(1, ["default"]).ComputeWorldBound(mesh).ComputeAlignedRange()
    assert pytest.approx(taken[0].world.props[0].bounds, abs=1e-3) == np.array([room.min, room.max]).T


def test_the_suns_intensity_is_what_falls_on_the_scene(shot):
    assert UsdLux.DistantLight.Get(shot[0], "/Shot/Sun").GetNormalizeAttr().Get()


def test_everything_says_how_far_it_extends(shot):
    shapes = [UsdGeom.Boundable(prim) for prim in shot[0].Traverse() if prim.IsA(UsdGeom.Boundable)]
    shapes = [each for each in shapes if each.GetPrim().GetTypeName() not in ("Skeleton", "BlendShape")]
    assert len(shapes) > 5
    for shape in shapes:
        (low, high), true = shape.GetExtentAttr().Get(3), UsdGeom.Boundable.ComputeExtentFromPlugins(shape, 3)
        if shape.GetPrim().IsA(UsdGeom.Points):
            true = UsdGeom.PointBased.ComputeExtent(UsdGeom.Points(shape).GetPointsAttr().Get(3))
        if shape.GetPrim().IsA(UsdSkel.Root):
            true = UsdGeom.Mesh(shape.GetPrim().GetChild("Piece0")).GetExtentAttr().Get()
        spare = np.array([true[0] - low, high - true[1]])
        assert -1e-3 < spare.min() <= spare.max() < 6


def test_sheets_are_seen_from_both_sides_and_a_texture_wraps_as_in_its_model(shot):
    stage, _ = shot
    for sheet in ("Leaves", "Ground", "Predators/Prototypes/Bird000/Piece0"):
        assert UsdGeom.Mesh.Get(stage, f"/Shot/{sheet}").GetDoubleSidedAttr().Get()
    image = UsdShade.Shader.Get(stage, "/Shot/Materials/predators_0/Image")
    assert [image.GetInput(name).Get() for name in ("wrapS", "wrapT")] == ["mirror", "repeat"]


def test_the_points_lie_on_the_birds_with_no_width_and_under_parents_that_blender_turns_upright(shot):
    stage, taken = shot
    points = UsdGeom.Points.Get(stage, "/Shot/Points/BirdsPoints")
    assert np.array(points.GetPointsAttr().Get(2)) == pytest.approx(taken[1].birds.positions)
    assert list(points.GetWidthsAttr().Get()) == [0]
    assert all(
        prim.GetTypeName() for each in stage.Traverse() if each.IsA(UsdGeom.Gprim) for prim in [each.GetParent()]
    )
