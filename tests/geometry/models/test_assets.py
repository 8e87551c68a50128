"""The files that a model refers to."""

import json
import os
import socket

import numpy as np
import pytest

from flock3d import Flock3DError
from flock3d.core.files.jobs import job_scope
from flock3d.core.files.writing import check_writable
from flock3d.geometry.mesh import PLAIN_COLOR
from flock3d.scene.creatures import load_model
from flock3d.scene.settings.model import Model
from flock3d.scene.world.props import load_mesh_asset
from tests.geometry.models.samples import HALVES, LEFT, OBJ, TEXTURED, color_at
from tests.gltf_files import CORNERS, SQUARE, embedded, picture, square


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
def test_a_texture_that_is_missing_or_unreadable_gives_a_warning_and_grey(load, files, cause, caplog, monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("it reached for the network"))
    monkeypatch.setattr("PIL.EpsImagePlugin.Ghostscript", lambda *_: pytest.fail("it ran the picture"))
    (near,) = load(files)
    assert color_at(near, LEFT) == pytest.approx(PLAIN_COLOR)
    assert cause in caplog.text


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
        lambda name: load_mesh_asset(name).bounds[1, 2] / 2,
    ],
)
def test_a_model_is_reloaded_when_its_buffer_changes_and_the_buffer_is_always_marked_as_an_input(tmp_path, depth_of):
    assert depth_of(with_own_buffer(tmp_path, SQUARE)) == 1
    name = with_own_buffer(tmp_path, SQUARE * np.float32([1, 1, 0.5]))
    os.utime(tmp_path / "a.bin", (1, 1))  # it has the same size, and a disk's clock may be coarse
    for _ in range(2):
        with job_scope():
            assert depth_of(name) == 0.5
            with pytest.raises(Flock3DError, match="a file that this command reads"):
                check_writable(tmp_path / "a.bin")
