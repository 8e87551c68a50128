"""How a recording's frames are predicted from one another."""

import numpy as np
import pytest

from flock3d.web.signals import predictors


@pytest.mark.parametrize("length", [7, 33, 100])
def test_a_frame_is_predicted_exactly_on_any_polynomial_path_that_its_nodes_determine(length):
    rng = np.random.default_rng(length)
    for frame, predictor in list(predictors(length).items())[1:]:
        path = np.polynomial.Polynomial(rng.normal(size=len(predictor)))
        assert sum(weight * path(node) for node, weight in predictor) == pytest.approx(path(frame))
