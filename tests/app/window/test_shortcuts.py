from imgui_bundle import imgui


def test_a_quick_chord_counts_though_ctrl_is_up_again_by_the_end_of_the_frame(user):
    user.press("s")
    user.io.add_key_event(imgui.Key.mod_ctrl, True)
    user.wait(1)
    user.io.add_key_event(imgui.Key.z, True)
    user.io.add_key_event(imgui.Key.mod_ctrl, False)
    user.wait(1)
    assert not user.scene.perching.stop_mode


def test_typing_and_dragging_in_the_panel_fire_no_key_and_move_no_camera(user):
    before = user.scene
    user.click("search")
    user.type("spinforn")
    user.press("left_arrow", frames=3)
    user.press("enter")
    with user.dragging(user.find("cohesion.weight"), (900, 300)):
        user.press("p")
    assert user.scene == before.model_copy(update={"cohesion": before.cohesion.model_copy(update={"weight": 4})})
    assert not user.session.runner.paused


def test_h_shows_the_keys(user):
    user.press("p")
    before = user.look()[:, 400:]
    user.press("h")
    assert (user.look()[:, 400:] != before).any(axis=2).mean() > 0.05


def test_the_keys_steer_a_keyboard_leader_while_they_are_held(user):
    user.session.change({"leader.mode": "keyboard"})
    with user.holding("a", "w"):
        user.wait()
        assert (user.scene.leader.turn, user.scene.leader.climb) == (-1, 1)
    user.wait()
    assert (user.scene.leader.turn, user.scene.leader.climb) == (0, 0)


def test_the_letters_wait_for_space(user):
    user.viewer.file_actions.open("notebook")
    user.wait(10)
    assert user.session.runner.frame.time == 0
    user.press("space", frames=25)
    assert user.session.runner.frame.birds.velocities.any()
