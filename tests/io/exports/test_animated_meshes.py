"""Animated meshes move in USD and glTF shots as they do in the flight."""

import numpy as np
import pytest
from pxr import Usd, UsdGeom
from scipy.spatial import KDTree

from flock3d.geometry.models.reading import read_model
from tests.animated_files import AnimatedFile, about, block, swinging_arm

pytestmark = pytest.mark.usefixtures("in_empty_folder")
FPS = 10


def in_usd(name, frame):
    stage = Usd.Stage.Open(name)
    points = []
    for prim in Usd.PrimRange(stage.GetPrimAtPath("/Shot/Meshes")):
        if prim.IsA(UsdGeom.Mesh):
            matrix = np.array(UsdGeom.Mesh(prim).ComputeLocalToWorldTransform(frame + 1))
            points.append(np.array(UsdGeom.Mesh(prim).GetPointsAttr().Get(frame + 1)) @ matrix[:3, :3] + matrix[3, :3])
    return np.vstack(points)


def in_glb(name, frame, folder):
    rig = read_model(folder / name).rig
    return rig.posed_positions(np.arange(rig.vertex_count), rig.animations["flight"], np.array([frame / FPS]))[:, 0]


def assert_same_points(found, expected, tolerance):
    assert KDTree(found).query(expected)[0].max() < tolerance
    assert KDTree(expected).query(found)[0].max() < tolerance


@pytest.mark.parametrize("ending", ["usdc", "glb"])
@pytest.mark.parametrize("kind", ["rigid", "skinned"])
def test_a_mesh_is_where_its_animation_has_it_even_between_frames(flock3d, tmp_path, ending, kind):
    _, _, vertices_at = swinging_arm(tmp_path / "thing.glb")
    if kind == "rigid":
        file = AnimatedFile()
        wheel, shed = block(2, 2, 1), block(1, 1, 1, at=(0, 0.5, 7))
        file.node("Shed", shed)
        times = np.linspace(0, 2, 21)
        keys = {"rotation": about("z", 400 * times), "translation": np.outer(times, (3, 0, 0))}
        file.clip(file.node("Wheel", wheel), times, **keys)
        file.save(tmp_path / "thing.glb")

        def vertices_at(time):
            x, y, z = wheel.vertices.T
            turned = (x + 1j * y) * np.exp(1j * np.radians(400 * time))
            return np.vstack([np.column_stack([turned.real + 3 * time, turned.imag, z]), shed.vertices])

    scene = "flock.count = 0\nshot = { start = 1, fps = 10, frames = 12 }\n"
    mesh = 'meshes = [{ path = "thing.glb", position = [0, 2, 0], starts_at = 1.2, avoid = false }]'
    (tmp_path / "shot.toml").write_text(scene + mesh)
    flock3d(f"run shot.toml -o shot.{ending}")
    for frame in (0, 2, 5, 6.5, 7.5, 11):
        found = in_usd("shot.usdc", frame) if ending == "usdc" else in_glb("shot.glb", frame, tmp_path)
        expected = vertices_at(max(frame / FPS - 0.2, 0)) + np.array([0, 2, 0])
        assert_same_points(found, expected, 0.01 if frame % 1 else 1e-5)


def test_a_glb_too_long_for_a_deforming_mesh_is_refused_before_it_is_flown(flock3d, tmp_path):
    swinging_arm(tmp_path / "arm.glb")
    (tmp_path / "shot.toml").write_text('flock.count = 1\nmeshes = [{ path = "arm.glb", avoid = false }]')
    assert "can hold 2,000 frames of those; write a .usdc" in flock3d("run shot.toml --seconds 99 -o shot.glb", 2)
    assert not (tmp_path / "shot.glb").exists()
