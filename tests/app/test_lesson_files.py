from pathlib import Path

import pytest

import flock3d
from flock3d.scene.events.lessons import settings_at
from tests.helpers import RULES


def test_a_saved_scene_keeps_its_lesson_and_the_files_that_it_names(in_empty_folder):
    Path("class").mkdir()
    Path("class/a.toml").write_text('[[lesson]]\nset = { flock.model.path = "kite.obj", look.selected = [] }')
    scene = flock3d.load_scene("class/a.toml")
    assert settings_at(scene, 0)["flock.model.path"] == str(in_empty_folder / "class" / "kite.obj")
    flock3d.Simulation(scene).save("b.toml")
    assert flock3d.load_scene("b.toml").lesson == scene.lesson


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set = { cohesion.wieght = 2 }", "cohesion.weight"),
        ("set = { cohesion.weight = 99 }", "from 0 to 10"),
        ("set = { events = [] }", "cannot be changed"),
        ('control = "paws"', "pause, step"),
        ('control = "cohesion"', "no control of its own"),
        ('control = "trees.0.height"', "no item 0"),
    ],
)
@pytest.mark.usefixtures("in_empty_folder")
def test_a_wrong_step_is_refused_by_its_number_when_the_scene_opens(line, cause):
    Path("a.toml").write_text(f"[[lesson]]\n[[lesson]]\n{line}")
    with pytest.raises(flock3d.Flock3DError, match=f"step 2 of the lesson.*{cause}"):
        flock3d.load_scene("a.toml")


def test_the_bundled_lesson_flies_the_flock_of_the_teachers_table_under_each_single_rule():
    lesson, boids, shown = flock3d.load_scene("lesson"), flock3d.load_scene("boids"), set()
    for index in range(2, len(lesson.lesson)):
        scene = flock3d.load_scene("lesson", settings_at(lesson, index))
        assert (scene.flock, scene.world, scene.compare.enabled) == (boids.flock, boids.world, True)
        shown.add(tuple(rule for rule in RULES if scene.get(rule).enabled))
    assert shown == {tuple(RULES), *((rule,) for rule in RULES)}
