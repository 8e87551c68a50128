import pytest

from flock3d import Flock3DError, Simulation, load_scene
from flock3d.scene.files.storage import bundled_scenes, save_scene

CLEAN = 'description = "Étourneaux"\n[flock]\ncount = 12\nmax_speed = 20.0\n[world]\nboundary = "walls"\n'


def test_an_empty_file_is_the_scene_boids_without_its_operator(load_file):
    boids = load_scene("boids", {"camera": {"mode": "free", "height": None}})
    assert load_file("") == boids.model_copy(update={"description": ""})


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
def test_a_file_as_people_save_it_reads_like_the_clean_one(load_file, content):
    assert load_file(content) == load_file(CLEAN)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("format = 2", ["format 2", "newer"]),
        ("flock.model.path = '//host/share/a.glb'", ["another machine"]),
        (CLEAN.encode("cp1252"), ["UTF-8"]),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(load_file, content, words):
    with pytest.raises(Flock3DError) as caught:
        load_file(content)
    for word in ["my scène.toml", *words]:
        assert word in str(caught.value)


def test_a_misspelt_scene_suggests_the_nearest():
    with pytest.raises(Flock3DError, match="did you mean 'meadow'"):
        load_scene("medow")


@pytest.mark.parametrize("name", bundled_scenes())
def test_a_saved_scene_loads_the_same(name, tmp_path):
    save_scene(load_scene(name), tmp_path / "copy.toml")
    assert load_scene(tmp_path / "copy.toml") == load_scene(name)


def test_a_model_path_is_relative_to_the_scene_file_and_stays_so(load_file, tmp_path):
    scene = load_file("flock.model.path = 'models\\fish.glb'")
    assert scene.flock.model.path == str(tmp_path / "models" / "fish.glb")
    save_scene(scene, tmp_path / "copy.toml")
    assert 'path = "models/fish.glb"' in (tmp_path / "copy.toml").read_text()


def test_a_setting_put_back_to_none_is_saved(tmp_path):
    sim = Simulation(load_scene("landing", {"flock.count": 1}))
    sim.set("start.center", None)
    sim.save(tmp_path / "take.toml")
    assert Simulation(load_scene(tmp_path / "take.toml")).scene.start.center is None
