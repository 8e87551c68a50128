"""The colours and textures of glTF files."""

import numpy as np
import pytest

from tests.geometry.models.samples import HALVES, LEFT, RIGHT, TEXTURED, color_at
from tests.gltf_files import CORNERS, embedded, square, striped_square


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
    _, colors = mesh.sample(np.zeros(6, int), np.column_stack([1 - across, across, 0 * across]))
    assert "".join("rgb"[channel] for channel in colors[:, :3].argmax(axis=1)) == stripes
    assert mesh.wraps == (wrap, "repeat")
