from pathlib import Path

import pytest

import flock3d
from flock3d.scene.events.lessons import settings_at
from tests.helpers import RULES, fly, frames, start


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


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('measures = ["ordre"]', "'ordre' is not one of"),
        ('measures = ["order"]\ntrial = [9, 3]', "end after it starts"),
        ("trial = [0, 3]", "needs measures"),
    ],
)
def test_a_wrong_trial_is_refused_when_the_scene_opens(tmp_path, lines, cause):
    (tmp_path / "a.toml").write_text(f"[[lesson]]\n{lines}")
    with pytest.raises(flock3d.Flock3DError, match=cause):
        flock3d.load_scene(tmp_path / "a.toml")


def test_the_tour_has_only_the_three_rules_and_loses_and_regains_its_order_as_it_says():
    sim = start(scene="tour")
    weight = sim.scene.alignment.weight
    assert (sim.scene.goal.weight, f"weight is {weight:g} again" in sim.scene.lesson[2].text) == (0, True)
    orders = []
    for alignment in (weight, 0, weight):
        sim.set("alignment.weight", alignment)
        orders.append(flock3d.measure(fly(sim, 8)).order)
    assert orders[1] < 0.5 < 0.9 < min(orders[0], orders[2])


@pytest.mark.parametrize("name", ["meadow", "tour"])
@pytest.mark.parametrize("hawks", [0, 1])
def test_nine_in_ten_land_within_forty_seconds_and_only_the_hawk_moves_them(name, hawks):
    sim = start({"predators.count": hawks}, name)
    fly(sim, 5)
    sim.set("perching.stop_mode", True)
    shares = [(frame.birds.states == flock3d.State.PERCHED).mean() for frame in frames(sim, 40, every=60)]
    assert max(shares) >= 0.9
    assert hawks or shares == sorted(shares)
