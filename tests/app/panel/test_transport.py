import pytest

from flock3d.app.panel.status import status_text
from tests.helpers import bits


def test_the_buttons_pause_step_reset_and_stop(user):
    runner = user.session.runner
    user.click("Step")
    paused_at = runner.frame.time
    user.click("Step")
    assert runner.paused
    assert runner.frame.time == pytest.approx(paused_at + 1 / 60)
    user.click("Restart")
    user.click("Land")
    assert (runner.frame.time, runner.paused, user.scene.perching.stop_mode) == (0, True, True)
    user.click("pause")
    assert runner.frame.time > 0


def test_with_no_perches_s_says_so_and_offers_a_tree(user):
    user.click("scenes")
    user.click("boids")
    user.press("s")
    assert "nowhere to land" in user.session.notifications.current.text
    assert not user.scene.perching.stop_mode
    user.wait()
    user.click("Add a tree")
    assert user.scene.perching.stop_mode
    assert len(user.session.runner.frame.world.perches) > 100


def test_with_too_few_perches_the_status_says_how_many_have_none_and_a_tree_seats_them(user):
    user.viewer.file_actions.open("pole")
    user.press("s", frames=2)
    assert status_text(user.session.runner.frame) == "80 birds · 0 landed · 54 with no perch"
    user.click("Add a tree")
    assert status_text(user.session.runner.frame) == "80 birds · 0 landed"


def test_the_timeline_rewinds_and_shift_n_steps_back(user):
    runner = user.session.runner
    user.wait(60)
    user.press("p")
    end = runner.frame
    user.press("mod_shift", "n")
    assert runner.frame.time == pytest.approx(end.time - 1 / 60)
    user.click("timeline", across=0.25)
    assert runner.frame.time == pytest.approx(end.time / 4, abs=0.05)
    user.drag(user.find("timeline"), (900, 60))
    assert bits(runner.frame) == bits(end)
