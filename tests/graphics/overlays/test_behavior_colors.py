import itertools

import numpy as np
import pytest

from flock3d.graphics.overlays.behavior_colors import color_of
from tests.helpers import RULES

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
SEEN_WITH = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("eyes", SEEN_WITH)
def test_the_three_rules_colours_are_far_apart_with_colour_blindness(eyes):
    seen = [(SEEN_WITH[eyes] @ np.array(color_of(rule)[:3]) ** 2.2).clip(0, 1) ** (1 / 2.2) for rule in RULES]
    assert min(np.linalg.norm(first - second) for first, second in itertools.combinations(seen, 2)) > 0.55
