import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import flock3d
from flock3d.app.overlays.plot_layout import plotted_measures
from flock3d.app.overlays.plots import broken_at_gaps, value_axis_limits
from tests.helpers import frames, start


@pytest.mark.usefixtures("plain_stage")
def test_m_plots_the_measures_and_they_are_saved_as_they_were_measured(user, in_empty_folder):
    user.press("p")
    user.press("r")
    user.press("m")
    before = user.look()[600:, 330:]
    user.press("p", frames=62)
    user.press("p")
    assert (user.look()[600:, 330:] != before).any()
    user.click("Measures##section")
    user.click("Save CSV")
    user.click("PNG")
    rows, sim = pd.read_csv(next(in_empty_folder.glob("*.csv"))), start({"flock.count": 60}, "meadow")
    assert list(rows["t"][:11]) == pytest.approx(np.arange(11) / 10)
    assert list(rows["polarization"][:11]) == pytest.approx(
        [flock3d.measure(f).polarization for f in frames(sim, 1, 6)]
    )
    assert Image.open(next(in_empty_folder.glob("*.png"))).width > 1000


def test_a_click_on_a_plot_shows_it_alone_and_moves_no_camera(user):
    user.press("m")
    camera = user.scene.camera
    user.drag((1220, 680), (1200, 660))
    assert (user.scene.measures.plotted, user.scene.camera) == ("group_count", camera)
    user.drag((500, 680))
    assert user.scene.measures.plotted == "all"


def test_no_line_crosses_a_stretch_that_was_skipped():
    times = np.array([0, 0.1, 0.2, 0.4, 30, 30.1])
    _, values = broken_at_gaps((times, np.ones(6)))
    assert np.isnan(values).tolist() == [False] * 4 + [True, False, False]


def test_a_plugins_observable_is_plotted_and_follows_its_file(user, saved, in_empty_folder, monkeypatch):
    def curve():
        _, values = user.session.measure_log.curve("depth", 0)
        return set(values[~np.isnan(values)])

    monkeypatch.setattr(sys, "path", [*sys.path])
    plugin = "import flock3d\n@flock3d.observable\ndef depth(frame):\n    return -1\n"
    Path("mine.py").write_text(plugin)
    user.viewer.file_actions.open("mine.py")
    user.session.notifications.current.actions["Load it"]()
    user.press("m", frames=8)
    assert (plotted_measures(user.scene.measures)[-1], curve()) == ("depth", {-1})

    failure = saved("mine.py", plugin.replace("-1", "1 / 0"))
    assert (failure.is_error, "the observable depth, in mine.py at line 4" in failure.text) == (True, True)
    assert (curve(), user.session.measure_log.samples[-1].value("polarization", 0) > 0) == (set(), True)
    user.session.notifications.dismiss()
    user.wait(8)
    assert user.session.notifications.current is None

    saved("mine.py", plugin.replace("-1", "2"))
    assert (curve(), user.session.measure_log.errors) == ({2}, {})


def test_an_axis_holds_negative_values_and_ignores_infinite_ones():
    low, high = value_axis_limits("depth", [(np.arange(4), np.array([-3, -1, np.inf, np.nan]))])
    assert -4 < low < -3 < 0 < high < 1
