"""What Python prepares for the page's controls and view."""

from flock3d import load_scene
from flock3d.web.interface import controls
from flock3d.web.view import cues, view_settings

KEYS = ["cohesion.enabled", "cohesion.weight", "cohesion.radius", "vicsek.noise"]


def test_the_panel_leaves_out_what_no_switch_can_give_an_effect():
    live = {"settings": KEYS, "axes": [{"key": "cohesion.enabled", "values": [False, True]}]}
    assert list(controls(load_scene("blank"), live)) == KEYS[:3]
    assert list(controls(load_scene("murmuration"), live)) == KEYS[:2]
    assert list(controls(load_scene("vicsek"), live)) == KEYS[3:]


def test_an_eased_camera_move_becomes_cues_that_end_at_its_value():
    event = {"time": 1, "over": 0.5, "ease": "linear", "set": {"camera.yaw": 42, "alignment.weight": 2}}
    found = cues(load_scene("boids", {"camera.yaw": 12, "events": [event]}))
    assert found[-1] == {"time": 1.5, "set": {"camera.yaw": 42}}
    assert all(abs(cue["set"]["camera.yaw"] - 12 - 60 * (cue["time"] - 1)) <= 1.001 for cue in found)
    assert len(found) >= 15


def test_the_view_names_no_file():
    scene = load_scene("boids", {"camera.file": "/secret/camera.glb", "look.backdrop": "/secret/sky.hdr"})
    assert "secret" not in str(view_settings(scene))
