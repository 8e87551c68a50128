import numpy as np
import pytest

import flock3d
from flock3d.app.panel.form import _suggestions
from flock3d.graphics.color_scales import scale_of
from tests.cli.test_analyze import FIELD
from tests.helpers import start


def test_tracks_play_scrub_stop_at_their_end_and_play_again(user, in_empty_folder):
    (in_empty_folder / "f.csv").write_text(FIELD.replace(",2,", ",9,"))
    user.viewer.file_actions.open("f.csv")
    user.wait()
    user.viewer.file_actions.opener.answer({"up": "z"})
    user.click("Open##tracks")
    runner = user.session.runner
    assert np.ptp(runner.frame.birds.positions, axis=0) == pytest.approx([0, 0, 9])
    user.press("s", "b", "c")
    user.wait(130)
    assert (runner.paused, runner.frame.time, user.session.notifications.current) == (True, pytest.approx(2), None)
    assert user.session.measure_log.curve("mean_speed", 0)[1] == pytest.approx(10)
    user.click("timeline")
    assert runner.frame.time == pytest.approx(1, abs=0.05)
    user.drag(user.find("timeline"), (900, 60))
    user.press("p", frames=5)
    assert 0 < runner.frame.time < 0.2
    user.viewer.file_actions.saver.save("mine")
    assert flock3d.load_scene("mine").tracks == user.scene.tracks


def test_the_panel_offers_the_state_that_tracks_hold_with_no_plugin(user):
    table = start({"flock.count": 3}).record(0.1, 10).to_pandas()
    table.assign(alarm=table.id / 2, parent=2**30 + 1).to_csv("t.csv", index=False)
    user.viewer.file_actions.open("t.csv")
    user.wait()
    user.session.change({"look.selected": 1})
    assert _suggestions(user.session, "look.color_by")()[-2:] == ["alarm", "parent"]
    user.session.edit({"look.color_by": "alarm"})
    user.wait()
    assert scale_of(user.session.runner.frame).title == "alarm"
