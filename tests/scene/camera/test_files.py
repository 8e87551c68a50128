"""A camera from a file sees a point where its own program would."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pygltflib as gltf
import pytest
from pxr import Gf, Usd, UsdGeom
from scipy.spatial.transform import Rotation

from flock3d import Flock3DError
from flock3d.graphics.camera_modes import wanted_camera
from flock3d.graphics.renderer import Renderer
from flock3d.io.exports.gltf_writing import GlbWriter
from flock3d.scene.camera.files import load_track
from flock3d.scene.file_checks import check_files
from tests.helpers import start

pytestmark = pytest.mark.usefixtures("in_empty_folder")

POINT = np.array([1.0, 12, -2])
EYES = np.array([[3, 14, 20], [-15, -1, 9], [0, 40, 0]])  # the last looks straight down
ROTATIONS = Rotation.from_euler("YXZ", [[10, -2, 25], [-50, 33, -170], [40, -90, 0]], degrees=True)
TAN_HALF_FOVS = np.array([0.3, 0.4, 0.2])


def in_gltf(first):
    """A camera whose parent stands 5 m up, at 24 frames a second from frame `first`."""
    file = GlbWriter()
    moves = [gltf.Animation(), gltf.Animation()]
    file.tree.cameras = [
        gltf.Camera(type="perspective", perspective=gltf.Perspective(aspectRatio=2, yfov=1, znear=0.1))
    ]
    file.tree.nodes = [gltf.Node(camera=0), gltf.Node(children=[0], translation=[0, 5, 0])]
    file.tree.animations = moves
    times = file.accessor((first + np.arange(3)) / 24)
    file.animate(moves[0], 0, "translation", times, file.accessor(EYES - (0, 5, 0)))
    file.animate(moves[1], 0, "rotation", times, file.accessor(ROTATIONS.as_quat()))
    file.animate(moves[1], None, "pointer", times, file.accessor(2 * np.arctan(TAN_HALF_FOVS)))
    moves[1].channels[-1].target.extensions = {"KHR_animation_pointer": {"pointer": "/cameras/0/perspective/yfov"}}
    Path("a.glb").write_bytes(file.finished())
    return "a.glb", (0, 0)


def in_usd(_, names_its_unit=True):
    """A camera in centimetres, with z up, from frame 1001, and with the lens shifted."""
    stage = Usd.Stage.CreateInMemory()
    UsdGeom.SetStageUpAxis(stage, "Z")
    if names_its_unit:
        UsdGeom.SetStageMetersPerUnit(stage, 0.01)
    stage.SetStartTimeCode(1001)
    UsdGeom.Xform.Define(stage, "/Rig").AddRotateXOp().Set(90)
    camera = UsdGeom.Camera.Define(stage, "/Rig/Camera")
    for name, value in {
        "HorizontalAperture": 40,
        "VerticalAperture": 20,
        "HorizontalApertureOffset": 2,
        "VerticalApertureOffset": -1,
    }.items():
        getattr(camera, f"Get{name}Attr")().Set(value)
    placement = camera.AddTransformOp()
    for number, (eye, rotation, tan_half_fov) in enumerate(zip(EYES, ROTATIONS, TAN_HALF_FOVS, strict=True), 1001):
        placement.Set(Gf.Matrix4d(np.block([[rotation.as_matrix().T, np.zeros((3, 1))], [100 * eye, 1]])), number)
        camera.GetFocalLengthAttr().Set(10 / tan_half_fov, number)
    stage.Export("a.usda")
    return "a.usda", (0.2, -0.1)


@pytest.mark.parametrize(("made", "first"), [(in_gltf, 0), (in_gltf, 1), (in_usd, 0)])
@pytest.mark.parametrize("height", [200, 300])
def test_a_known_point_is_drawn_within_a_fraction_of_a_pixel(gl, made, first, height):
    name, shift = made(first)
    changes = {"camera": {"file": name, "starts_at": 2}, "flock.model": {"path": "sphere", "size": 1.2}}
    frame, renderer = start(changes, positions=[POINT]).frame, Renderer(gl)
    for number, (eye, rotation, tan_half_fov) in enumerate(zip(EYES, ROTATIONS, TAN_HALF_FOVS, strict=True)):
        camera = wanted_camera(replace(frame, time=2 + number / 24), 400 / height)
        seen = rotation.inv().apply(POINT - eye)
        right, up = 100 * (seen[:2] / -seen[2] / tan_half_fov - shift)
        assert camera.project([POINT])[0][0] * height / 2 == pytest.approx([right, up], abs=0.01)
        assert camera.ray(camera.project([POINT])[0][0]) @ (POINT - eye) == pytest.approx(np.linalg.norm(seen))
        renderer.draw(frame, camera, (400, height), birds_only=True)
        alpha = np.asarray(renderer.read_image(transparent=True), float)[..., 3]
        middle = (np.indices(alpha.shape) * alpha).sum(axis=(1, 2)) / alpha.sum() + 0.5
        assert middle == pytest.approx([height / 2 - up, 200 + right], abs=0.25)


def test_a_usd_camera_that_names_no_unit_is_in_centimetres():
    name, _ = in_usd(0, names_its_unit=False)
    assert load_track(name)(0).placement[:3, 3] == pytest.approx(EYES[0])


def test_a_positive_roll_tips_the_camera_to_the_right_and_keyframes_have_it_too():
    keyframes = [{"time": 0, "yaw": 0, "pitch": 0}, {"time": 1, "roll": 90}]
    camera = wanted_camera(replace(start({"camera.keyframes": keyframes}).frame, time=1), 1)
    assert camera.axes[1] == pytest.approx([1, 0, 0])


def test_a_file_that_goes_missing_leaves_the_camera_as_it_was():
    frame = start({"camera.file": in_gltf(0)[0]}).frame
    before = wanted_camera(frame, 1).pose
    Path("a.glb").write_text("half writ")
    assert wanted_camera(frame, 1).pose == before


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("b.gltf", '{"asset": {"version": "2.0"}}', "no camera"),
        ("b.glb", "junk", "damaged"),
        ("b.usda", "#usda 1.0\n", "no camera"),
        ("b.usdc", "junk", "damaged"),
        ("b.usda", "#usda 1.0\n(subLayers = [@other.usda@])", "other files"),
        ("b.usda", '#usda 1.0\ndef Camera "A" {}\ndef Camera "B" {}', '2 cameras, "/A", "/B"'),
        ("b.fbx", "", "not a camera"),
    ],
)
def test_a_file_with_no_usable_camera_is_refused(name, text, cause):
    Path(name).write_text(text)
    with pytest.raises(Flock3DError, match=cause):
        check_files(start({"camera.file": name}).scene)
