import pytest

from flock3d.scene.files.storage import bundled_scenes

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_scenes_prints_a_line_each_with_the_name_first(flock3d):
    names = [line.split()[0] for line in flock3d("scenes").splitlines()]
    assert (names[0], sorted(names)) == ("meadow", list(bundled_scenes()))
