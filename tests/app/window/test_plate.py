"""The plate in the window."""

from tests.footage import grey, index_of, write_film


def test_the_window_shows_the_right_frame_after_playing_stepping_and_rewinding(user):
    write_film("a.mp4", [grey(n) for n in range(20)], rate=60)
    runner = user.session.runner
    user.session.change({"look.plate": "a.mp4", "look.quality": "low", "camera.starts_at": -2 / 60})
    user.press("space")
    assert runner.paused
    for move in (lambda: None, runner.step, lambda: runner.seek(3 / 60), runner.step_back):
        move()
        user.wait()
        assert index_of(user.look()[300:400, 700:900]) == 2 + round(60 * runner.frame.time)
    assert round(60 * runner.frame.time) == 2
