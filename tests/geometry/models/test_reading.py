"""Model files that cannot be used."""

import json

import numpy as np
import pytest

from flock3d import Flock3DError, load_scene
from flock3d.scene.file_checks import check_files
from tests.geometry.models.samples import PLY, TEXTURED, XYZ
from tests.gltf_files import CORNERS, SQUARE, embedded, picture, square, with_instances


def with_counts(count):
    tree = json.loads(square())
    tree["accessors"][0] = {"componentType": 5125, "type": "SCALAR", "count": count}
    return json.dumps(tree)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.glb": ""}, "damaged"),
        ({"a.stl": "junk"}, "no triangles"),
        ({"a.ply": PLY.format(XYZ, 0, "0 0 0\n1 0 0\n0 0 1\n")}, "no triangles"),
        ({"a.ply": PLY.format(XYZ, 1, "0 0 0\n1 0 0\n0 0 1\n3 0 1 7\n")}, "damaged|not there"),
        ({"a.ply": PLY.format(XYZ, 10**10, "")}, "2,000,000 triangles"),
        ({"a.gltf": with_counts(10**11)}, "2,000,000 triangles"),
        ({"a.gltf": square({"POSITION": SQUARE * np.float32("nan")})}, "not a finite number"),
        ({"a.gltf": square({"POSITION": 0 * SQUARE})}, "no triangles"),
        ({"a.gltf": with_instances(SCALE=[[1, 1, 1]]).replace('"count": 1,', '"count": 1000001,')}, "2,000,000 tri"),
        ({"a.gltf": square(asset={"version": "1.0"})}, "glTF 2"),
        ({"a.gltf": square(extensionsRequired=["EXT_splats"])}, "EXT_splats"),
        ({"a.gltf": square(buffers=[{"uri": "a.bin"}] * 2)}, "a.bin is not in the model's folder"),
        ({"a.gltf": square({"TEXCOORD_0": CORNERS}, TEXTURED, embedded(picture(np.zeros((1, 9000)))))}, "8192"),
        ({"a.fbx": ""}, r"\.glb, \.gltf"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused_with_the_cause(load, files, cause):
    with pytest.raises(Flock3DError, match=cause):
        load(files)


def test_a_model_that_an_event_will_bring_is_checked_first():
    with pytest.raises(Flock3DError, match=r"gone\.glb"):
        check_files(load_scene("boids", {"events": [{"time": 9, "set": {"predators.model.path": "gone.glb"}}]}))
