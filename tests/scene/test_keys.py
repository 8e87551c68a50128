import pytest

from flock3d import Flock3DError, load_scene


def test_overrides_and_get_use_dotted_keys():
    scene = load_scene("meadow", {"flock.count": 5, "trees.0.height": 9})
    assert (scene.get("flock.count"), scene.get("trees.0.height"), scene.get("predators.count")) == (5, 9, 1)
    with pytest.raises(Flock3DError, match="no item 4"):
        scene.get("trees.4.height")
