import json
import re
import tomllib

import pytest
from jsonschema import Draft7Validator

from flock3d import Flock3DError, Scene, Simulation, load_scene
from flock3d.core.declarations import all_settings
from flock3d.scene.files.schema import schema_text
from flock3d.scene.files.storage import bundled_scenes, save_scene

VALIDATOR = Draft7Validator(json.loads(schema_text()))
CLEAN = 'description = "Étourneaux"\n[flock]\ncount = 12\nmax_speed = 20.0\n[world]\nboundary = "walls"\n'


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "my scène.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_scene(path)

    return load


def test_an_empty_file_is_the_scene_boids(load):
    boids = load_scene("boids")
    assert load("") == boids.model_copy(update={"description": ""})


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("20.0", "20").replace("12", "12.0"),
        CLEAN.replace("walls", "Walls"),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(load, content):
    assert load(content) == load(CLEAN)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("[cohesion]\nraduis = 3", ["cohesion.raduis", "did you mean 'cohesion.radius'"]),
        ("[predator]\ncount = 3", ["did you mean 'predators.count'"]),
        ("[flock]\ncount = -1", ["flock.count", "from 0 to 1,000,000"]),
        ("[flock]\ncount = true", ["flock.count", "whole number"]),
        ("[cohesion]\nweight = nan", ["cohesion.weight", "from 0 to 10"]),
        ("engine = 'cuda'", ["engine", '"numpy" or "gpu"']),
        ("[world]\nsize = [1, 2]", ["world.size", "three numbers"]),
        ("[flock]\nmin_speed = 20", ["min_speed (20)", "max_speed (13)"]),
        ("[trees]\nheight = 3", ["[[trees]]"]),
        ("[[trees]]\nhieght = 3", ["did you mean 'trees.0.height'"]),
        ("[[events]]\ntime = 2\nset = {'flock.cont' = 1}", ["event at 2 s", "flock.count"]),
        ("format = 2", ["format 2", "newer"]),
        ('text.file = "C:\\Users\\me\\a.txt"', ["line 1", "write / for each backslash"]),
        ("[cohesion]\nweight = 1,5\n", ["line 2", "decimal point"]),
        ("seed =\u00a02\n", ["no-break space"]),
        ("world.flat = True\n", ["lower case"]),
        ("world.boundary = walls\n", ["in quotes"]),
        ("flock.model.path = '//host/share/a.glb'", ["another machine"]),
        ("[flock\n", ["line 1"]),
        ("```toml\nseed = 2\n```\n", ["line 1", "backticks"]),
        (CLEAN.encode("cp1252"), ["UTF-8"]),
    ],
)
def test_a_mistake_names_the_file_the_key_and_what_is_allowed(load, content, words):
    with pytest.raises(Flock3DError) as caught:
        load(content)
    for word in ["my scène.toml", *words]:
        assert word in str(caught.value)


def test_a_misspelt_scene_suggests_the_nearest():
    with pytest.raises(Flock3DError, match="did you mean 'meadow'"):
        load_scene("medow")


def test_overrides_and_get_use_dotted_keys():
    scene = load_scene("meadow", {"flock.count": 5, "trees.0.height": 9})
    assert (scene.get("flock.count"), scene.get("trees.0.height"), scene.get("predators.count")) == (5, 9, 1)
    with pytest.raises(Flock3DError, match="no item 4"):
        scene.get("trees.4.height")


@pytest.mark.parametrize("name", bundled_scenes())
def test_a_saved_scene_loads_the_same(name, tmp_path):
    save_scene(load_scene(name), tmp_path / "copy.toml")
    assert load_scene(tmp_path / "copy.toml") == load_scene(name)


def test_a_model_path_is_relative_to_the_scene_file_and_stays_so(load, tmp_path):
    scene = load("flock.model.path = 'models\\fish.glb'")
    assert scene.flock.model.path == str(tmp_path / "models" / "fish.glb")
    save_scene(scene, tmp_path / "copy.toml")
    assert 'path = "models/fish.glb"' in (tmp_path / "copy.toml").read_text()


def test_every_setting_has_a_sentence_of_help_and_a_slider_inside_its_range():
    for key, declared in all_settings(Scene).items():
        assert re.fullmatch(r"[A-Z].*\.", declared.help), key
        if declared.hints.slider:
            (low, high), (least, most) = declared.hints.slider, declared.hints.within
            assert least <= low < high <= most, key


def test_a_setting_put_back_to_none_is_saved(tmp_path):
    sim = Simulation(load_scene("landing", {"flock.count": 1}))
    sim.set("start.center", None)
    sim.save(tmp_path / "take.toml")
    assert Simulation(load_scene(tmp_path / "take.toml")).scene.start.center is None


@pytest.mark.parametrize("name", bundled_scenes())
def test_the_schema_accepts_a_scene_as_written_and_as_saved(name, tmp_path):
    save_scene(load_scene(name), tmp_path / "copy.toml")
    for path in (bundled_scenes()[name], tmp_path / "copy.toml"):
        assert list(VALIDATOR.iter_errors(tomllib.loads(path.read_text("utf-8")))) == []


@pytest.mark.parametrize(
    "text", ["flock.cont = 1", "flock.count = -1", "world.size = [1, 2]", "engine = 'cuda'", "[[trees]]\nheight = 999"]
)
def test_the_schema_refuses_what_flock3d_refuses(text):
    VALIDATOR.check_schema(VALIDATOR.schema)
    assert not VALIDATOR.is_valid(tomllib.loads(text))
