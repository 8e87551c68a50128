def test_a_toast_moves_no_control(user):
    before = dict(user.places)
    user.viewer.file_actions.open("gone.toml")
    user.wait()
    assert user.places.pop("Dismiss")
    assert user.places == before


def test_a_scenes_description_shows_until_the_first_click(user):
    def dark_pixels():
        return (user.look()[600:, 330:].sum(axis=2) < 130).sum()

    user.io.delta_time = 0.1
    user.session.runner.paused = True
    user.wait(150)
    with_toast = dark_pixels()
    user.drag((1270, 20))
    assert dark_pixels() < with_toast - 10_000
