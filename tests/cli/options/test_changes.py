from pathlib import Path

import pytest

from flock3d import load_scene
from flock3d.cli.options.changes import parse_setting

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("flock.model.path=pigeon", "pigeon"),
        ('flock.model.path="pigeon"', "pigeon"),
        ("flock.model.path = 'my fish.glb'", "my fish.glb"),
        (r'text.file="C:\new\text.txt"', r"C:\new\text.txt"),
        (r'description="a \"V\""', 'a "V"'),
        ('description="Up" and "down"', '"Up" and "down"'),
        ("description=12", "12"),
        ('text.file=""', ""),
        ('world.boundary="wrap"', "wrap"),
    ],
)
def test_text_means_the_same_with_or_without_quotes(typed, value):
    assert parse_setting(typed)[1] == value


@pytest.mark.parametrize("typed", ["30,5", "[30,5]", "(30,5)"])
def test_a_pair_needs_no_brackets(flock3d, typed):
    flock3d(f"run boids --birds 1 --seconds 0 --set engine=numpy --set look.sun={typed} -o t.csv")
    assert load_scene("t.csv.toml").look.sun == (30, 5)


@pytest.mark.parametrize(
    ("options", "loser", "key", "value"),
    [
        ("--birds 20 --set flock.count=7", "--set flock.count=7", "flock.count", 20),
        ("--set flock={count=7} --birds 20", "--set flock={count=7}", "flock.count", 20),
        ("--seed 2 --set seed=3", "--set seed=3", "seed", 2),
        ("--set goal.weight=1 --set goal.weight=2", "--set goal.weight=1", "goal.weight", 2),
        ("--compare --set compare.enabled=false", "--set compare.enabled=false", "compare.enabled", True),
        ("--versus seed=1 --versus seed=2", "--versus seed=1", "compare.set", {"seed": 2}),
    ],
)
def test_an_option_that_another_overrules_is_named(flock3d, caplog, options, loser, key, value):
    flock3d(f"run boids --seconds 0 {options} -o t.csv")
    (warning,) = caplog.messages
    assert warning.startswith(f"{loser} does nothing")
    assert load_scene(Path("t.csv.toml")).get(key) == value


def test_options_that_agree_get_no_warning(flock3d, caplog):
    flock3d("run boids --seconds 0 --birds 7 --set flock.count=7 --compare --set measures.plots=false -o t.csv")
    assert caplog.messages == []
