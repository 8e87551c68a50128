from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from flock3d.analysis.sweeps.plots import plot_sweep

pytestmark = pytest.mark.usefixtures("in_empty_folder")


@pytest.mark.parametrize("varied", [[[1, 2]], [["a", "$b$"], [1, 2]], [[1, 2], range(5)], [[1], ["a"], [True, False]]])
def test_any_shape_of_sweep_is_plotted_even_with_failed_runs(varied):
    values = np.random.default_rng(1).random((*map(len, varied), 2))
    values[(0,) * len(varied)] = np.nan
    plot_sweep(Path("p.png"), dict(zip("xyz", varied, strict=False)), {"collisions": values})
    assert np.ptp(np.asarray(Image.open("p.png").convert("RGB")), axis=2).max() > 100, "something in colour"
