import numpy as np
import pytest
import trimesh

from flock3d import Flock3DError
from flock3d.formats.models import load_model
from flock3d.scene.settings.flight import Model
from flock3d.world.perches import STANDING_HEIGHT
from scripts.models.__main__ import models


@pytest.mark.parametrize("name", ["songbird", "hawk"])
def test_a_bundled_bird_is_textured_spans_one_and_sits_on_its_feet_with_folded_wings(name):
    (near,), (middle,), (far,) = load_model(Model(path=name))
    assert len(near.faces) > len(middle.faces) > len(far.faces)
    assert (near.two_sided, middle.two_sided, far.two_sided) == (False, False, True), "the farthest is only sheets"
    assert len(np.unique(near.texture.reshape(-1, 4)[::50], axis=0)) > 1000
    assert np.ptp(near.positions[:, 0]) == pytest.approx(1, abs=0.02)
    assert np.ptp(near.sitting_positions[:, 0]) < 0.2
    under_body = np.abs(near.sitting_positions[:, 2]) < 0.02
    assert near.sitting_positions[under_body, 1].min() == pytest.approx(-STANDING_HEIGHT, abs=0.005)


def test_the_bundled_models_are_what_the_script_makes():
    for name, scene in models().items():
        for (mesh,), made in zip(load_model(Model(path=name)), scene.geometry.values(), strict=True):
            np.testing.assert_allclose(mesh.positions, made.vertices, atol=1e-4)


@pytest.mark.parametrize("ending", ["glb", "obj", "ply", "stl"])
def test_a_users_model_is_turned_centred_and_scaled(tmp_path, ending):
    dart = trimesh.Trimesh(np.array([[30, 0, 0], [0, 10, 0], [0, -10, 0], [0, 0, 4]]) + 100, [[0, 1, 3], [0, 3, 2]])
    dart.export(tmp_path / f"dart.{ending}")
    ((mesh,),) = load_model(Model(path=str(tmp_path / f"dart.{ending}"), forward="+x", up="+z"))
    assert mesh.positions[mesh.positions[:, 2].argmax()] == pytest.approx([0, -0.1, 0.75])
    assert mesh.positions.min(axis=0) == pytest.approx([-0.5, -0.1, -0.75])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.glb", None, "No such file"),
        ("junk.glb", "junk", "damaged"),
        ("junk.obj", "junk", "no triangles"),
        ("crow", None, "songbird"),
    ],
)
def test_a_bad_model_is_explained(tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(Flock3DError, match=cause):
        load_model(Model(path=str(tmp_path / name)))
