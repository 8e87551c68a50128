from pathlib import Path

import numpy as np
import pytest
import trimesh


@pytest.fixture
def hut(user):
    """Dropped on the window, made scenery, and selected."""
    trimesh.creation.box((8, 10, 6), vertex_colors=(255, 0, 255)).apply_translation((0, 5, 0)).export("hut.glb")
    user.press("p")
    user.viewer.file_actions.open_dropped([str(Path("hut.glb").absolute())])
    user.wait()
    user.click("Make it scenery instead")
    user.session.change({"camera.pitch": 25, "trees": [], "flock.count": 0, "predators.count": 0})
    user.let_pass(1)
    user.drag(user.on_screen([0, 5, 3]))
    return user.viewer.pointer.selection.gizmos["meshes.0"]


def test_a_dropped_model_can_stand_in_the_world_instead_and_be_deleted(user, hut):
    assert (user.scene.flock.model.path, user.scene.meshes[0].scale) == ("starling", 1)
    assert len(user.session.runner.frame.world.perches) > 20
    red, green, blue = user.look()[tuple(np.round(user.on_screen([1, 4, 3]))[::-1].astype(int))]
    assert min(red, blue) > green + 60
    user.press("delete")
    assert not user.scene.meshes


def test_a_mesh_is_dragged_along_the_ground_and_lifted_turned_and_resized_by_its_handles(user, hut):
    top, ahead, aside = (handle.position for handle in hut.handles)
    for start, end, key, wanted in (
        (top, top + np.array([0, 3, 0]), "position", [0, 3, 0]),
        (ahead, aside, "rotation", [0, 90, 0]),
        (aside, 2 * aside, "scale", 2),
    ):
        user.drag(user.on_screen(start), user.on_screen(end))
        assert user.scene.get(f"meshes.0.{key}") == pytest.approx(wanted, rel=0.03, abs=0.15)
        user.press("mod_ctrl", "z")
    grip = np.array(user.on_screen([2, 4, 3]))
    user.drag(grip, grip + user.on_screen([9, 0, -4]) - np.array(user.on_screen([0, 0, 0])))
    assert user.scene.meshes[0].position == pytest.approx([9, 0, -4], abs=0.2)


def test_with_the_world_tab_open_a_drop_is_scenery_at_once_and_is_sized_for_the_box(user):
    trimesh.creation.box((900, 2000, 900)).apply_translation((5000, 0, 0)).export("far.stl")
    Path("bad.obj").write_text("junk")
    user.click("World##tab")
    for name in ("far.stl", "bad.obj"):
        user.viewer.file_actions.open_dropped([name])
        user.wait()
    (prop,) = user.session.runner.frame.world.props
    assert prop.bounds[:, 0] == pytest.approx([-3.5, 0, -3.5], abs=0.1)
    assert user.session.notifications.current.is_error
