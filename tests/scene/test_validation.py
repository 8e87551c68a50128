import pytest

from flock3d import Flock3DError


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
    ],
)
def test_an_invalid_setting_names_the_file_the_key_and_what_is_allowed(load_file, content, words):
    with pytest.raises(Flock3DError) as caught:
        load_file(content)
    for word in ["my scène.toml", *words]:
        assert word in str(caught.value)
