"""Levels of detail for heavy models."""

import numpy as np
import pytest
import trimesh
from PIL import Image

from tests.geometry.models.samples import color_at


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
