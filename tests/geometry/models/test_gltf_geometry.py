"""The accessors, compression, instances and skins of glTF files."""

import json
import sys

import meshopt
import numpy as np
import pytest
import trimesh

from flock3d import Flock3DError
from flock3d.geometry.mesh import area_normals
from flock3d.scene.world.props import load_mesh_asset
from tests.geometry.models.samples import GREEN, LEFT, RED, color_at
from tests.gltf_files import SQUARE, embedded, square, with_instances


def with_sparse(name, dense, rows, values, has_base=True):
    tree = json.loads(square({name: dense}, more=[np.array(rows, np.uint8)[:, None], np.array(values, dense.dtype)]))
    accessor = tree["accessors"][-1]
    accessor["sparse"] = {"count": len(rows), "indices": {"bufferView": 0, "componentType": 5121}}
    accessor["sparse"]["values"] = {"bufferView": 1}
    if not has_base:
        del accessor["bufferView"]
    return json.dumps(tree)


@pytest.mark.parametrize(("has_base", "others"), [(True, GREEN), (False, (0, 0, 0))])
def test_a_sparse_accessor_replaces_some_colours_and_keeps_the_others(load, has_base, others):
    model = with_sparse("COLOR_0", np.array([GREEN] * 4, np.uint8), [1, 3], [RED] * 2, has_base)
    ((mesh,),) = load({"a.gltf": model})
    assert (255 * mesh.colors[:, :3]).tolist() == [list(others[:3]), list(RED[:3])] * 2


def test_positions_may_be_sparse_too_but_not_past_their_end(load):
    ((mesh,),) = load({"a.gltf": with_sparse("POSITION", SQUARE, [2], [[2, 1, 2]])})
    assert np.ptp(mesh.positions, axis=0) == pytest.approx([1, 0.5, 1])
    with pytest.raises(Flock3DError, match="damaged"):
        load({"b.gltf": with_sparse("POSITION", SQUARE, [4], [[2, 1, 2]])})


@pytest.mark.parametrize("empty", [{"attributes": {"NORMAL": 1}}, {"attributes": {"POSITION": 1}, "mode": 1}])
def test_a_primitive_with_no_positions_or_of_a_kind_not_drawn_is_skipped(load, empty):
    tree = json.loads(square())
    tree["meshes"][0]["primitives"].insert(0, empty)
    tree["meshes"].append({"primitives": [empty]})
    tree |= {"nodes": [{"mesh": 1, "children": [1]}, {"mesh": 0}]}
    ((mesh,),) = load({"a.gltf": json.dumps(tree)})
    assert len(mesh.faces) == 2


def test_draco_gives_the_same_model(load):
    ball = trimesh.creation.icosphere(1, vertex_colors=GREEN).apply_scale((2, 1, 3))
    packed = trimesh.exchange.gltf.export_glb(ball, extension_draco=True)
    assert b"KHR_draco_mesh_compression" in packed
    ((mesh,),) = load({"a.glb": packed})
    assert np.ptp(mesh.positions, axis=0) == pytest.approx([1, 0.5, 1.5], abs=1e-3)
    assert (len(mesh.faces), list(color_at([mesh], LEFT))) == (80, [0, 1, 0, 1])


@pytest.mark.parametrize("extension", ["EXT_meshopt_compression", "KHR_meshopt_compression"])
def test_meshopt_gives_the_same_model(load, extension):
    tree, filtered = json.loads(square(extensionsRequired=[extension])), meshopt.encode_filter_exp(SQUARE, 16)
    ways = [
        (np.array([0, 1, 2, 0, 2, 3], np.uint16), {"mode": "TRIANGLES", "byteStride": 2}),
        (filtered, {"mode": "ATTRIBUTES", "byteStride": 12, "filter": "EXPONENTIAL"}),
    ]
    for view, (rows, how) in zip(tree["bufferViews"], ways, strict=True):
        data = meshopt.encode_gltf_buffer(rows, how["mode"])
        tree["buffers"][view["buffer"]] = {"uri": embedded(data), "byteLength": len(data)}
        view["extensions"] = {extension: how | {"buffer": view["buffer"], "byteLength": len(data), "count": len(rows)}}
    ((packed,),), ((plain,),) = load({"a.gltf": json.dumps(tree)}), load({"b.gltf": square()})
    assert packed.positions[packed.faces] == pytest.approx(plain.positions[plain.faces])


def test_a_decoder_that_is_not_installed_is_named(load, monkeypatch):
    packed = trimesh.exchange.gltf.export_glb(trimesh.creation.box(), extension_draco=True)
    monkeypatch.setitem(sys.modules, "DracoPy", None)
    with pytest.raises(Flock3DError, match=r"needs DracoPy.*\[models\]"):
        load({"a.glb": packed})


def test_each_gpu_instance_is_scaled_turned_and_moved_within_its_node(tmp_path):
    rows = {
        "TRANSLATION": [[-15, 0, 0], [15, 0, 0]],
        "ROTATION": [[0, 0, 0, 1], [-(0.5**0.5), 0, 0, 0.5**0.5]],
        "SCALE": [[-1, 1, 1], [1, 1, 5]],
    }
    (tmp_path / "a.gltf").write_text(with_instances({"translation": [0, 1, 0]}, **rows))
    (mesh,) = load_mesh_asset(str(tmp_path / "a.gltf")).pieces
    lying, standing = np.split(mesh.positions, 2)
    assert lying == pytest.approx(np.array([[-15, 1, 0], [-17, 1, 0], [-17, 1, 2], [-15, 1, 2]]))
    assert standing == pytest.approx(np.array([[15, 1, 0], [17, 1, 0], [17, 11, 0], [15, 11, 0]]), abs=1e-5)
    assert np.sign(area_normals(mesh.positions[mesh.faces]).round(3)).tolist() == [[0, -1, 0]] * 2 + [[0, 0, 1]] * 2


def test_a_skin_takes_its_joints_pose_unless_it_is_to_flap(load):
    skin = {"JOINTS_0": np.array([[0] * 4] * 2 + [[1] * 4] * 2, np.uint8), "WEIGHTS_0": np.full((4, 4), 0.25, "f4")}
    binds = np.tile(np.eye(4, dtype="f4").ravel(), (2, 1))
    binds[1, 14] = -2
    tree = {
        "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {"translation": [0, 1, 2]}],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": 0}],
        "scenes": [{"nodes": [0, 1]}],
        "animations": [{}],
    }
    for motion, height in ((None, 0.5), ("none", 0.5), ("flap", 0)):
        ((mesh,),) = load({"a.gltf": square(skin, more=[binds], **tree)}, motion=motion)
        assert np.ptp(mesh.positions, axis=0) == pytest.approx([1, height, 1])
