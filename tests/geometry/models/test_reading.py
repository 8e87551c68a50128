"""Models as other programs save them."""

import json
import os
import socket
import sys

import meshopt
import numpy as np
import pytest
import trimesh
from PIL import Image

from flock3d import Flock3DError, load_scene
from flock3d.core.files import check_writable, one_job
from flock3d.geometry.mesh import PLAIN_COLOR, crossed
from flock3d.scene.creatures import load_model
from flock3d.scene.file_checks import check_files
from flock3d.scene.settings.flight import Model
from flock3d.scene.world.perches import STANDING_HEIGHT
from flock3d.scene.world.props import shape_of
from tests.gltf_files import CORNERS, SQUARE, embedded, picture, square, striped_square

RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)
HALVES = picture([[RED, (0, 255, 0, 0)]])  # red, and a clear green
TEXTURED = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
OBJ = (
    "mtllib skin.mtl\nv 0 0 0\nv 2 0 0\nv 2 0 2\nv 0 0 2\nvt 0 1\nvt 1 1\nvt 1 0\nvt 0 0\nusemtl a\nf 1/1 2/2 3/3 4/4\n"
)
PLY = (
    "ply\nformat ascii 1.0\nelement vertex 3\n{}element face {}\nproperty list uchar int vertex_indices\nend_header\n{}"
)
XYZ = "property float x\nproperty float y\nproperty float z\n"


@pytest.fixture
def load(tmp_path):
    """Writes files into a folder, and loads the first."""

    def load(files, **settings):
        for name, content in files.items():
            (path := tmp_path / "mon modèle" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_model(Model(path=str(tmp_path / "mon modèle" / next(iter(files))), **settings)).levels

    return load


def color_at(meshes, point):
    """Linear RGBA in the middle of the triangle nearest to a point."""
    found = [mesh.at(np.arange(len(mesh.faces)), np.full(mesh.faces.shape, 1 / 3)) for mesh in meshes]
    middles, colors = (np.vstack(each) for each in zip(*found, strict=True))
    return colors[np.linalg.norm(middles - point, axis=1).argmin()]


LEFT, RIGHT = (-0.5, 0, 0.5), (0.5, 0, -0.5)


@pytest.mark.parametrize("kind", [np.float32, np.uint8, np.uint16])
@pytest.mark.parametrize("material", [None, {"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1]}}])
def test_vertex_colours_are_kept_even_beside_a_material(load, kind, material):
    colors = (np.tile([0.8, 0.4, 0.2, 0], (4, 1)) * (1 if kind is np.float32 else np.iinfo(kind).max)).astype(kind)
    (near,) = load({"a.gltf": square({"COLOR_0": colors}, material)})
    assert color_at(near, LEFT) == pytest.approx([0.4 if material else 0.8, 0.4, 0.2, 1], abs=0.005)


@pytest.mark.parametrize(("mode", "alpha"), [("MASK", 0), ("BLEND", 0), ("OPAQUE", 1)])
def test_a_texture_is_cut_out_only_where_its_material_says_so(load, mode, alpha):
    model = square({"TEXCOORD_0": CORNERS}, TEXTURED | {"alphaMode": mode}, "my%20skin.png")
    (near,) = load({"a.gltf": model.encode("utf-8-sig"), "my skin.png": HALVES})
    assert (list(color_at(near, LEFT)), list(color_at(near, RIGHT))) == ([1, 0, 0, 1], [0, 1, 0, alpha])


def test_a_texture_follows_its_own_coordinates_and_their_transform(load):
    shifted = {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}}}
    material = {"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": shifted}}}
    uvs = {"TEXCOORD_0": 0 * CORNERS, "TEXCOORD_1": (65535 * CORNERS).astype(np.uint16)}
    (near,) = load({"a.gltf": square(uvs, material, embedded(HALVES))})
    assert (list(color_at(near, LEFT)), list(color_at(near, RIGHT))) == ([0, 1, 0, 1], [1, 0, 0, 1])


def test_a_textures_rotation_is_that_of_the_specifications_example(load):
    """It shows the lower left quarter of the picture, turned clockwise by a right angle."""
    change = {"offset": [0, 1], "rotation": np.pi / 2, "scale": [0.5, 0.5]}
    turned = {"index": 0, "extensions": {"KHR_texture_transform": change}}
    model = square({"TEXCOORD_0": CORNERS}, {"pbrMetallicRoughness": {"baseColorTexture": turned}}, embedded(HALVES))
    ((mesh,),) = load({"a.gltf": model})
    assert mesh.uvs == pytest.approx(np.array([(0, 0), (0, 0.5), (0.5, 0.5), (0.5, 0)]))  # v is up here


@pytest.mark.parametrize(
    ("mode", "wrap", "stripes"), [(10497, "repeat", "rgrgrg"), (33071, "clamp", "rrrggg"), (33648, "mirror", "grrggr")]
)
def test_a_texture_goes_on_past_its_edges_as_its_sampler_says(load, mode, wrap, stripes):
    ((mesh,),) = load({"a.gltf": striped_square(mode)})
    across = (np.arange(6) + 0.5) / 6
    _, colors = mesh.at(np.zeros(6, int), np.column_stack([1 - across, across, 0 * across]))
    assert "".join("rgb"[channel] for channel in colors[:, :3].argmax(axis=1)) == stripes
    assert mesh.wraps == (wrap, "repeat")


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


@pytest.mark.parametrize(
    "written", [".\\maps\\Skin 1.png", "C:\\Users\\me\\skin.png", "-s 1 1 1 SKIN.PNG", "/gone/skin.png"]
)
def test_an_obj_finds_its_texture_however_the_path_was_written(load, written, caplog):
    files = {
        "a.obj": OBJ.replace("\n", "\r\n").encode("utf-8-sig"),
        "skin.mtl": f"newmtl a\nKd 0 0 0\nmap_Kd {written}\n",
    }
    (near,) = load(files | {"maps/Skin 1.png": HALVES, "textures/skin.png": HALVES})
    assert (list(color_at(near, LEFT)), caplog.text) == ([1, 0, 0, 1], "")


def test_an_obj_keeps_each_material_and_a_separate_cut_out(load):
    files = {"a.obj": OBJ + "v 0 2 0\nusemtl b\nf 1 2 5\n", "r.png": picture([[RED] * 2]), "d.png": picture([[255, 0]])}
    (near,) = load(files | {"skin.mtl": "newmtl a\nmap_Kd r.png\nmap_d d.png\nnewmtl b\nKd 0 0.5 1\n"})
    assert [list(color_at(near, at)) for at in ((-1, -1, 1), (0.3, -0.5, -0.2), (0, 1, -1))] == [
        [1, 0, 0, 1],
        [1, 0, 0, 0],
        [0, 0.5, 1, 1],
    ]


def test_a_ply_keeps_its_colours(load):
    rgb = "".join(f"property uchar {name}\n" for name in ("red", "green", "blue"))
    (near,) = load({"a.ply": PLY.format(XYZ + rgb, 1, "0 0 0 255 0 51\n1 0 0 255 0 51\n0 0 1 255 0 51\n3 0 1 2\n")})
    assert color_at(near, LEFT) == pytest.approx([1, 0, 0.2**2, 1])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.obj": OBJ}, "skin.mtl is not in the model's folder"),
        ({"a.obj": OBJ, "skin.mtl": "newmtl a\nmap_Kd gone.png"}, "gone.png is not in"),
        ({"a.obj": OBJ, "skin.mtl": "newmtl a\nmap_Kd s.png", "s.png": "junk"}, "s.png is not a readable"),
        ({"a.obj": OBJ, "skin.mtl": "newmtl a\nmap_Kd s.png", "s.png": HALVES[:45]}, "not a readable"),
        ({"a.obj": OBJ, "skin.mtl": "newmtl a\nmap_Kd ../s.png", "../s.png": HALVES}, "../s.png is not in"),
        ({"a.gltf": square({"TEXCOORD_0": CORNERS}, TEXTURED, "gone.png")}, "gone.png is not in"),
        ({"a.gltf": square({"TEXCOORD_0": CORNERS}, TEXTURED, "http://127.0.0.1:9/s.png")}, "s.png is not in"),
        ({"a.gltf": square({"TEXCOORD_0": CORNERS}, TEXTURED, embedded(picture([[0]], "EPS")))}, "not a readable"),
    ],
)
def test_a_texture_that_cannot_be_had_is_a_warning_and_a_plain_colour(load, files, cause, caplog, monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("it reached for the network"))
    monkeypatch.setattr("PIL.EpsImagePlugin.Ghostscript", lambda *_: pytest.fail("it ran the picture"))
    (near,) = load(files)
    assert color_at(near, LEFT) == pytest.approx(PLAIN_COLOR)
    assert cause in caplog.text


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


def with_instances(node=(), **arrays):
    attributes = {name: index for index, name in enumerate(arrays)}
    nodes = [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}, **dict(node)}]
    more = [np.array(each, "f4") for each in arrays.values()]
    return square(more=more, nodes=nodes, extensionsRequired=["EXT_mesh_gpu_instancing"])


def test_each_gpu_instance_is_scaled_turned_and_moved_within_its_node(tmp_path):
    rows = {
        "TRANSLATION": [[-15, 0, 0], [15, 0, 0]],
        "ROTATION": [[0, 0, 0, 1], [-(0.5**0.5), 0, 0, 0.5**0.5]],
        "SCALE": [[-1, 1, 1], [1, 1, 5]],
    }
    (tmp_path / "a.gltf").write_text(with_instances({"translation": [0, 1, 0]}, **rows))
    (mesh,) = shape_of(str(tmp_path / "a.gltf")).pieces
    lying, standing = np.split(mesh.positions, 2)
    assert lying == pytest.approx(np.array([[-15, 1, 0], [-17, 1, 0], [-17, 1, 2], [-15, 1, 2]]))
    assert standing == pytest.approx(np.array([[15, 1, 0], [17, 1, 0], [17, 11, 0], [15, 11, 0]]), abs=1e-5)
    assert np.sign(crossed(mesh.positions[mesh.faces]).round(3)).tolist() == [[0, -1, 0]] * 2 + [[0, 0, 1]] * 2


def with_own_buffer(folder, positions):
    tree = json.loads(square())
    tree["buffers"][1]["uri"] = "a.bin"
    if not (folder / "a.gltf").exists():
        (folder / "a.gltf").write_text(json.dumps(tree))
    (folder / "a.bin").write_bytes(positions.tobytes())
    return str(folder / "a.gltf")


@pytest.mark.parametrize(
    "depth_of",
    [
        lambda name: np.ptp(load_model(Model(path=name)).levels[0][0].positions[:, 2]),
        lambda name: shape_of(name).bounds[1, 2] / 2,
    ],
)
def test_a_model_follows_its_buffer_which_is_an_input_each_time_that_it_is_used(tmp_path, depth_of):
    assert depth_of(with_own_buffer(tmp_path, SQUARE)) == 1
    name = with_own_buffer(tmp_path, SQUARE * np.float32([1, 1, 0.5]))
    os.utime(tmp_path / "a.bin", (1, 1))  # it has the same size, and a disk's clock may be coarse
    for _ in range(2):
        with one_job():
            assert depth_of(name) == 0.5
            with pytest.raises(Flock3DError, match="a file that this command reads"):
                check_writable(tmp_path / "a.bin")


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


def test_a_heavy_model_gets_lighter_levels_of_the_same_shape_and_colours(load):
    ball = trimesh.creation.icosphere(6)
    ball.visual = trimesh.visual.TextureVisuals(ball.vertices[:, :2] / 2.1 + 0.5, image=Image.new("RGB", (2, 1), "red"))
    ball.visual.material = trimesh.visual.material.PBRMaterial(baseColorTexture=ball.visual.material.image)
    ball.visual.material.baseColorTexture.putpixel((1, 0), (0, 255, 0))
    levels = load({"a.glb": ball.export(file_type="glb")})
    assert [sum(len(mesh.faces) for mesh in level) for level in levels] == pytest.approx([30_000, 500, 60], rel=0.5)
    for level in levels:
        assert np.ptp(level[0].positions, axis=0) == pytest.approx(1, abs=0.25)
        assert [*color_at(level, (-1, 0, 0)), *color_at(level, (1, 0, 0))] == pytest.approx([1, 0, 0, 1, 0, 1, 0, 1])


def test_a_sheet_that_is_there_twice_is_still_shaded(load):
    ((mesh,),) = load({"a.obj": "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\nf 3 2 1\n"})
    assert np.abs(mesh.normals[:, 1]) == pytest.approx(1)


def test_a_long_model_is_scaled_by_its_length_and_stands_on_its_perch(load):
    ((mesh,),) = load({"a.stl": trimesh.creation.box((1, 2, 10)).export(file_type="stl")})
    assert np.ptp(mesh.positions, axis=0) == pytest.approx([0.2, 0.4, 2])
    assert mesh.poses[:, -1, 1].min() == pytest.approx(-STANDING_HEIGHT)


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
def test_a_model_that_cannot_be_used_gets_its_cause(load, files, cause):
    with pytest.raises(Flock3DError, match=cause):
        load(files)


def test_a_model_that_an_event_will_bring_is_checked_first():
    with pytest.raises(Flock3DError, match=r"gone\.glb"):
        check_files(load_scene("boids", {"events": [{"time": 9, "set": {"predators.model.path": "gone.glb"}}]}))
