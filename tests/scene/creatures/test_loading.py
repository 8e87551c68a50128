"""Loading a user's model as a creature."""

import numpy as np
import pytest
import trimesh

from flock3d import Flock3DError
from flock3d.scene.creatures import load_model
from flock3d.scene.settings.model import Model
from flock3d.scene.world.perches import STANDING_HEIGHT


def test_a_long_model_is_scaled_by_its_length_and_stands_on_its_perch(tmp_path):
    trimesh.creation.box((1, 2, 10)).export(tmp_path / "a.stl")
    ((mesh,),) = load_model(Model(path=str(tmp_path / "a.stl"))).levels
    assert np.ptp(mesh.positions, axis=0) == pytest.approx([0.2, 0.4, 2])
    assert mesh.poses[:, -1, 1].min() == pytest.approx(-STANDING_HEIGHT)


@pytest.mark.parametrize("ending", ["glb", "obj", "ply", "stl"])
def test_a_users_model_is_turned_centred_and_scaled(tmp_path, ending):
    dart = trimesh.Trimesh(np.array([[30, 0, 0], [0, 10, 0], [0, -10, 0], [0, 0, 4]]) + 100, [[0, 1, 3], [0, 3, 2]])
    dart.export(tmp_path / f"dart.{ending}")
    ((mesh,),) = load_model(Model(path=str(tmp_path / f"dart.{ending}"), forward="+x", up="+z")).levels
    assert mesh.positions[mesh.positions[:, 2].argmax()] == pytest.approx([0, -0.1, 0.75])
    assert mesh.positions.min(axis=0) == pytest.approx([-0.5, -0.1, -0.75])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.glb", None, "No such file"),
        ("junk.glb", "junk", "damaged"),
        ("junk.obj", "junk", "no triangles"),
        ("raven", None, "songbird"),
    ],
)
def test_a_bad_model_is_explained(tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(Flock3DError, match=cause):
        load_model(Model(path=str(tmp_path / name)))
