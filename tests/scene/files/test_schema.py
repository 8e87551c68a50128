import json
import tomllib

import pytest
from jsonschema import Draft7Validator

from flock3d import load_scene
from flock3d.scene.files.schema import schema_text
from flock3d.scene.files.storage import bundled_scenes, save_scene

VALIDATOR = Draft7Validator(json.loads(schema_text()))


@pytest.mark.parametrize("name", bundled_scenes())
def test_the_schema_accepts_a_scene_as_written_and_as_saved(name, tmp_path):
    save_scene(load_scene(name), tmp_path / "copy.toml")
    for path in (bundled_scenes()[name], tmp_path / "copy.toml"):
        assert list(VALIDATOR.iter_errors(tomllib.loads(path.read_text("utf-8")))) == []


def test_the_schema_is_itself_valid():
    VALIDATOR.check_schema(VALIDATOR.schema)


@pytest.mark.parametrize(
    "text", ["flock.cont = 1", "flock.count = -1", "world.size = [1, 2]", "engine = 'cuda'", "[[trees]]\nheight = 999"]
)
def test_the_schema_refuses_what_flock3d_refuses(text):
    assert not VALIDATOR.is_valid(tomllib.loads(text))
