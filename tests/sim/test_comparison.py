import gc
import tracemalloc

import pytest

import flock3d
from flock3d.sim.timeline import Timeline
from tests.helpers import NO_RULES, bits, fly, start

SMALL = {"flock.count": 30}


@pytest.mark.parametrize(
    "changes",
    [NO_RULES, {"seed": 5}, {"flock.count": 9, "trees": []}, {"dt": 1 / 120}, {"text.file": "sample"}],
    ids=lambda changes: next(iter(changes)),
)
def test_each_side_flies_just_as_it_would_alone_through_events_and_live_changes(changes):
    script = SMALL | {"events": [{"time": 0.1, "set": {"alignment.weight": 3}}]}
    both = start(script | {"compare": {"enabled": True, "set": changes}}, "meadow")
    first, second = start(script, "meadow"), start(script | changes, "meadow")
    for sim in (both, first, second):
        fly(sim, 0.2)
        sim.set("flock.noise", 4)
        fly(sim, 0.2)
    assert (bits(both.frame), bits(both.frame.second)) == (bits(first.frame), bits(second.frame))


def test_a_difference_outlasts_a_change_to_both():
    sim = start(SMALL | {"compare": {"enabled": True, "set": {"cohesion": {"weight": 3}}}})
    sim.set({"cohesion.weight": 2, "alignment.weight": 2})
    assert [sim.frame.second.scene.get(f"{rule}.weight") for rule in ("cohesion", "alignment")] == [3, 2]


def test_a_comparison_begun_and_changed_in_flight_rewinds_and_replays(tmp_path):
    sim = Timeline(flock3d.load_scene("boids", SMALL))
    fly(sim, 0.3)
    sim.set("compare.enabled", True)
    assert bits(sim.frame.second) == bits(sim.frame)
    fly(sim, 0.5)
    sim.set("compare.set", {"flock.count": 40})
    end = fly(sim, 0.5)
    sim.save(tmp_path / "take.toml")
    sim.seek(0.6)
    for again in (fly(sim, 0.7), fly(start(scene=tmp_path / "take.toml"), 1.3)):
        assert bits(again.second) == bits(end.second)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"flock.min_speed": 20}, "second flock.*min_speed"),
        ({"camera.yaw": 3}, "same camera.yaw"),
        ({"flock.cont": 3}, "did you mean"),
        ({"text.file": "gone.txt"}, "gone.txt"),
    ],
)
def test_a_second_flock_that_cannot_be_is_refused_and_changes_nothing(changes, cause):
    sim = start(SMALL | {"compare.enabled": True})
    before = sim.scene, bits(sim.frame.second)
    with pytest.raises(flock3d.Flock3DError, match=cause):
        sim.set({"flock.count": 3, "compare.set": changes})
    assert (sim.scene, bits(sim.frame.second)) == before


def test_a_comparison_begun_after_many_changes_takes_no_more_memory_to_rewind():
    def bytes_kept(changes):
        sim = Timeline(flock3d.load_scene("boids", SMALL))
        for index in range(changes):
            sim.set("flock.noise", index / 100)
        sim.set("compare.enabled", True)
        sim.step()
        tracemalloc.start()
        fly(sim, 2)
        gc.collect()
        kept, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return kept

    assert bytes_kept(0) + 50_000 > bytes_kept(200)
