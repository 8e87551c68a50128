import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from flock3d.scene.camera.orbit import Camera

CAMERAS = st.builds(
    Camera,
    st.just(np.array([1.0, 500, 2])),
    st.floats(0.1, 400),
    st.floats(-180, 180),
    st.floats(-90, 90),
    st.floats(10, 120),
)


def on_screen(camera, points, aspect=1.5):
    clip = np.column_stack([points - camera.eye, np.ones(len(points))]) @ np.matmul(*camera.matrices(aspect))
    return clip[:, :3] / clip[:, 3:]


@given(CAMERAS)
def test_the_target_is_in_the_middle_even_straight_down(camera):
    x, y, depth = on_screen(camera, camera.target[None])[0]
    assert (x, y) == pytest.approx((0, 0), abs=1e-4)
    assert -1 < depth < 1


@given(CAMERAS, st.floats(-90, 90), st.floats(-90, 90))
def test_looking_round_leaves_the_eye_where_it_is(camera, yaw, pitch):
    assert camera.rotated_about_eye(yaw, pitch).eye == pytest.approx(camera.eye, abs=1e-6)


@given(st.tuples(*[st.floats(5, 500)] * 3), st.floats(-180, 180), st.floats(0, 90), st.floats(0.4, 3))
def test_framing_just_shows_the_whole_box(size, yaw, pitch, aspect):
    camera = Camera(np.zeros(3), 1, yaw, pitch, 45).framing(size, aspect)
    corners = np.array(list(itertools.product((-0.5, 0.5), (0, 1), (-0.5, 0.5)))) * size
    assert 0.9 < np.abs(on_screen(camera, corners, aspect)[:, :2]).max() <= 1


def test_the_eye_never_goes_underground_and_climbs_at_once():
    camera = Camera(np.array([0.0, 5, 0]), 30, 0, 0, 45)
    assert camera.orbited(0, -80).eye[1] > 0
    assert camera.moved(np.array([0, -100, 0])).moved(np.array([0, 1, 0])).eye[1] > 1


def test_framing_while_looking_up_keeps_the_eye_off_the_ground():
    assert Camera(np.zeros(3), 1, 0, -30, 45).framing([56, 26, 56], 0.8).eye[1] > 2
