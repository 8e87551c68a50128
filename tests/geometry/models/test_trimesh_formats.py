"""OBJ, PLY and STL files."""

import numpy as np
import pytest

from tests.geometry.models.samples import LEFT, OBJ, PLY, RED, XYZ, color_at
from tests.gltf_files import picture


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


def test_a_sheet_that_is_there_twice_is_still_shaded(load):
    ((mesh,),) = load({"a.obj": "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\nf 3 2 1\n"})
    assert np.abs(mesh.normals[:, 1]) == pytest.approx(1)
