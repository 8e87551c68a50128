import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from flock3d.scene.world.solids import Solids


@given(st.integers(0, 1000))
def test_a_move_crosses_a_slanted_capsule_just_if_a_point_of_it_is_inside(seed):
    random = np.random.default_rng(seed)
    capsule, (starts, ends) = (
        Solids(*random.normal(size=(2, 3, 1)), *np.full((2, 1), 0.6)),
        2 * random.normal(size=(2, 3, 50)),
    )
    gaps = np.array([capsule.clearance(starts + share * (ends - starts)) for share in np.linspace(0, 1, 200)])
    is_plain = (abs(gaps.min(axis=0)) > 0.01) & (gaps[0] > 0)
    assert (capsule.intersects(starts, ends) == (gaps.min(axis=0) < 0))[is_plain].all()
