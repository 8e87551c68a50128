import pytest

import flock3d
from flock3d.app.editing.session import Session
from flock3d.app.editing.slow_flock import SlowFlockAdvisor, estimate_neighbor_count


def slowed(changes):
    """A session that has run slowly for long enough to get advice."""
    session = Session(flock3d.load_scene("boids", changes), "boids")
    session.runner.real_time_factor = 0.01
    session.advisor = SlowFlockAdvisor(session)
    session.advisor.poll(0.6)
    session.advisor.poll(0.6)
    return session


@pytest.mark.parametrize("is_crowded", [False, True])
def test_a_hiccup_is_no_reason_for_advice_but_a_crowded_box_gets_it_at_once(is_crowded, monkeypatch):
    monkeypatch.setattr(Session, "has_gpu", True)
    changes = {"flock.count": 30_000} | ({} if is_crowded else {"world.size": [900, 400, 900]})
    session = Session(flock3d.load_scene("boids", changes), "boids")
    session.runner.real_time_factor = 0.01
    SlowFlockAdvisor(session).poll(0.01)
    shown = session.notifications.current
    assert (shown is not None and "Grow the box" in shown.actions) == is_crowded
    assert is_crowded or shown is None


def test_the_estimate_is_near_the_count_in_a_box_without_edges():
    changes = {"flock.count": 50_000, "world": {"size": [50] * 3, "boundary": "wrap"}, "start.size": [50] * 3}
    frame = flock3d.Simulation(flock3d.load_scene("boids", changes)).frame
    assert estimate_neighbor_count(frame) == pytest.approx(50_000 * 4 / 3 * 3.1416 * 9**3 / 50**3, rel=0.05)


@pytest.mark.parametrize("flat", [False, True])
def test_one_click_grows_the_box_until_the_birds_have_room(flat):
    session = slowed({"flock.count": 30_000, "world.flat": flat})
    session.notifications.current.actions["Grow the box"]()
    assert len(session.runner.latest.birds) == 30_000
    assert 20 < estimate_neighbor_count(session.runner.latest) < 60


def test_one_click_switches_to_the_nearest_few_and_the_offer_is_made_once():
    session = slowed({"flock.count": 30_000})
    actions = session.notifications.current.actions
    session.notifications.dismiss()
    session.advisor.poll(5)
    assert session.notifications.current is None
    actions["Nearest 7"]()
    assert session.scene.perception.neighbors == "nearest"


def test_a_flock_that_is_slow_for_another_reason_gets_no_offer():
    assert slowed({"flock.count": 30_000, "world.size": [900, 400, 900]}).notifications.current is None


def test_a_slow_flock_is_offered_a_real_gpu_and_only_a_real_one(monkeypatch):
    assert "Use the GPU" not in slowed({"flock.count": 30_000}).notifications.current.actions
    monkeypatch.setattr(Session, "has_gpu", True)
    session = slowed({"flock.count": 30_000, "world.size": [900, 400, 900]})
    assert session.scene.engine == "numba"
    session.notifications.current.actions["Use the GPU"]()
    assert session.scene.engine == "gpu"
