"""Hiding a bird from its card."""


def test_the_card_hides_its_bird_and_undo_the_card_and_the_view_tab_show_it_again(user):
    user.session.change({"look.selected": 7})
    user.wait()
    for show_again in (
        lambda: user.press("mod_ctrl", "z"),
        lambda: user.click("hide"),
        lambda: user.click("Show all hidden"),
    ):
        user.click("hide")
        assert user.session.runner.frame.hidden_ids == {7}
        show_again()
        user.wait()
        assert (user.scene.look.hidden, user.scene.look.selected) == ((), 7)


def test_a_hidden_bird_cannot_be_picked_and_a_wrong_id_changes_nothing(user):
    user.session.change({"look.hidden": "0, 3"})
    user.wait()
    user.drag(user.on_screen(user.session.runner.frame.birds.positions[3]))
    assert user.scene.look.selected != 3
    user.session.change({"look.hidden": "99"})
    user.wait()
    assert "99, which is no bird" in user.session.notifications.current.text
    assert user.scene.look.hidden == (0, 3)
