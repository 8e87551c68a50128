"""The table of measures, and what is derived from it."""

from dataclasses import fields
from unittest.mock import Mock

import numpy as np
import pytest

from flock3d import Metrics, load_scene, measure
from flock3d.analysis.measures.table import DEPENDENT_MEASURES, MEASURES, SHAPE_MEASURES, SOLO_MEASURES
from flock3d.sim.frame import Units
from flock3d.sim.proximity import ProximityIndex
from tests.helpers import start

SMALL = {"engine": "numpy", "flock.count": 30, "measures": {"shape": True, "linking_distance": 100}}


def test_each_field_has_the_type_that_its_measure_gives():
    measured = measure(start(SMALL).frame)
    for field in fields(Metrics):
        expected = int if MEASURES[field.name].is_count else float
        assert type(getattr(measured, field.name)) is expected, field.name
        assert field.type == (expected | None if field.name in SHAPE_MEASURES else expected), field.name


@pytest.mark.parametrize("key", ["linking_distance", "collision_distance"])
def test_a_setting_changes_only_the_measures_that_declare_it(key):
    sim = start(SMALL)
    before = vars(measure(sim.frame))
    sim.set(f"measures.{key}", 9)
    changed = {
        name for name, value in vars(measure(sim.frame)).items() if value != pytest.approx(before[name], nan_ok=True)
    }
    assert changed
    assert changed <= set(DEPENDENT_MEASURES[key])


def test_results_that_measures_share_are_computed_once(monkeypatch):
    frame = start(SMALL).frame
    svd = Mock(wraps=np.linalg.svd)
    groups = Mock(wraps=ProximityIndex.groups)
    monkeypatch.setattr(np.linalg, "svd", svd)
    monkeypatch.setattr(ProximityIndex, "groups", lambda *arguments: groups(*arguments))
    measure(frame)
    assert (svd.call_count, groups.call_count) == (1, 1)


def test_a_label_has_the_units_of_the_tracks():
    labels = [
        MEASURES[name].axis_label(Units("px", "frame")) for name in ("mean_speed", "extent", "tilt", "collisions")
    ]
    assert labels == ["mean speed, px/frame", "extent, px", "tilt, °", "collisions"]


def test_the_measures_offered_alone_are_ones_that_a_scene_can_choose():
    assert "polarization" in SOLO_MEASURES
    assert [load_scene("boids", {"measures.plotted": name}).measures.plotted for name in SOLO_MEASURES] == SOLO_MEASURES
