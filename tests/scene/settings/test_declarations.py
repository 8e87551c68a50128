import re

from flock3d import Scene
from flock3d.core.lookup import all_settings

SETTINGS = all_settings(Scene)


def test_every_setting_has_a_sentence_of_help():
    assert [key for key, declared in SETTINGS.items() if not re.fullmatch(r"[A-Z].*\.", declared.help)] == []


def test_every_slider_is_inside_its_allowed_range():
    for key, declared in SETTINGS.items():
        if declared.meta.slider:
            low, high = declared.meta.slider
            minimum, maximum = declared.meta.within
            assert minimum <= low < high <= maximum, key
