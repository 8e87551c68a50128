"""The step in a browser, against the desktop's."""

import json
import re

import numpy as np
import pytest

import flock3d
from flock3d import behavior, integrator, vec
from flock3d.engine.backends.llvm.stages import address_of
from flock3d.web.live import NotLiveError, live_content, offers
from flock3d.web.live.image import Image
from flock3d.web.payload import pack
from tests.helpers import start

LOAD = """async (text) => {
    const { unpack } = await import("flock3d/payload.js");
    const { Simulation } = await import("flock3d/simulation.js");
    window.sim = await Simulation.create(await unpack(text));
    const words = (array) => [...new Int32Array(array.buffer)];
    window.bits = (run) => run.frame().species.map(({ ids, positions, ups, wingPhases }) =>
        ({ ids: [...ids], positions: words(positions), ups: words(ups), wingPhases: words(wingPhases) }));
}"""
PLAY = """(script) => {
    for (const act of script) typeof act === "number" ? sim.step(act) : act === "reset" ? sim.reset() : sim.set(act);
    return bits(sim);
}"""


@pytest.fixture
def load(bare_page):
    def load(scene):
        bare_page.evaluate(LOAD, pack(live_content(scene)))
        return bare_page

    return load


def desktop_bits(sim):
    def words(array):
        return np.ascontiguousarray(array).view(np.int32).ravel().tolist()

    return [
        {
            "ids": b.ids.tolist(),
            "positions": words(b.positions),
            "ups": words(b.ups),
            "wingPhases": words(b.wing_phases),
        }
        for b in sim.frame.species.values()
    ]


def assert_same_flight(page, sim, script):
    """An act is a number of steps, "reset", or changes. In a page, another size or seed restarts."""
    for act in script:
        if isinstance(act, int):
            sim.step(act)
            continue
        if act != "reset":
            sim.set(act)
        if act == "reset" or act.keys() & {"flock.count", "seed"}:
            sim.reset()
    is_same = page.evaluate(PLAY, script) == desktop_bits(sim)
    assert is_same, script


SLIDERS = {"cohesion.weight": 1.7, "alignment.radius": 4.3, "separation.weight": 0}
FLIGHTS = {
    "meadow": (
        {},
        [600],
        [SLIDERS, 50, {"goal.weight": 0, "alignment.enabled": False}, 33, {"perching.stop_mode": True}, 600],
        [{"seed": 5}, 300, {"perching.stop_mode": False, "separation.weight": 2}, 100],
        [{"flock.count": 50}, 200, "reset", 20],
    ),
    "tour": (
        {"flock.count": 60},
        [100, {"predators.count": 1}, 300, {"predators.count": 0}, 50],
        [{"predators.count": 1, "seed": 2}, 100],
    ),
    "murmuration": ({"flock.count": 300}, [600], [SLIDERS, 40, {"flock.count": 1000}, 20]),
    "vicsek": ({}, [600], [{"vicsek.noise": 3.3, "alignment.radius": 0.7}, 50]),
    "hysteresis": ({"flock.count": 30}, [4100], [{"alignment.enabled": False}, 50, "reset", 2050]),
    "mixed": ({}, [100, SLIDERS, 100]),
}


@pytest.mark.parametrize("name", FLIGHTS)
def test_a_page_flies_the_desktops_bits_through_the_same_changes(name, load):
    changes, *scripts = FLIGHTS[name]
    sim = start(changes, name)
    page = load(sim.scene)
    for script in scripts:
        assert_same_flight(page, sim, script)


def define_own_rules():
    @behavior(state={"tired": 0.0})
    def rest(bird, lift=2.0, wind=(1.0, 0.0, 0.0), friends: int = 3, dives=False):
        near = bird.neighbors(nearest=friends)
        bird.set(tired=0.9 * bird.tired + near.mean(near.speed) + bird.kin_of().count)
        if dives and bird.random_other().id % 2:
            return vec(0, -lift, 0)
        return wind * np.sin(bird.tired) + lift * bird.normal() * bird.up

    @integrator
    def damped(bird, force, drag=0.1):
        return bird.velocity + (force - drag * bird.velocity) * bird.dt


def test_a_users_rule_and_integrator_fly_in_a_page_with_a_control_for_each_argument(load):
    define_own_rules()
    species = {"species.own": {"count": 9, "behaviors.rest.lift": 7}}  # which the slider must leave alone
    sim = start({"behaviors.rest": {}, "flock.flight": "damped", "flock.count": 40} | species)
    page = load(sim.scene)
    script = [
        *(30, {"behaviors.rest.lift": 9.5, "behaviors.rest.wind": [0, 3, -1], "behaviors.rest.friends": 5}),
        *(30, {"behaviors.rest.dives": True, "integrators.damped.drag": 0.6}),
        *(30, {"behaviors.rest.enabled": False}, 30, {"behaviors.rest.enabled": True}, 5),
    ]
    assert_same_flight(page, sim, script)
    tired = page.evaluate("[...sim.frame().species[0].channels.tired]")
    assert tired == sim.frame.birds.channels["tired"].tolist()
    assert_same_flight(page, sim, [{"flock.count": 100}, 30])

    before = page.evaluate("bits(sim)")
    with pytest.raises(Exception, match="A rule fails for some bird"):
        page.evaluate(PLAY, [{"behaviors.rest.friends": 99}, 1])
    assert page.evaluate("bits(sim)") == before
    assert_same_flight(page, sim, [{"behaviors.rest.friends": 2}, 20])


def test_inspecting_a_bird_gives_the_desktops_report_and_like_a_clone_leaves_the_flight_alone(load):
    sim = start({"flock.count": 100, "flock.arbitration": "sum", "flock.max_acceleration": 5}, "perception")
    page = load(sim.scene)
    for id in (0, 37, 99):
        assert_same_flight(page, sim, [14])
        found = page.evaluate(f"sim.clone().step(3), sim.inspect({id})")
        sim.set("look.selected", id)
        assert_same_flight(page, sim, [1])
        expected = sim.frame.steering
        assert [(each["name"], each["purpose"]) for each in found["contributions"]] == [
            (each.name, each.purpose) for each in expected.contributions
        ]
        for ours, theirs in zip(found["contributions"], expected.contributions, strict=True):
            assert ours["asked"] == theirs.asked.tolist()
            assert ours["granted"] == pytest.approx(theirs.granted, abs=1e-5)
        assert found["radii"] == expected.radii
        assert found["neighbors"] == {name: ids.tolist() for name, ids in expected.neighbors.items()}
    assert page.evaluate("sim.inspect(100)") is None
    assert page.evaluate("const twin = sim.clone(); twin.step(20); bits(twin)") == page.evaluate(PLAY, [20])

    for changes, message in [
        (
            {"cohesion.weight": 2, "alignment.weight": 11},
            "alignment.weight = 11 is not allowed: use a number from 0 to 10",
        ),
        ({"flock.count": 123}, "use one of 10, 20, 50, 100"),
        ({"flock.count": 1000, "seed": 2}, "seed = 2 is not allowed with 1000 birds"),
        ({"cohesion.enabled": 1}, "use true or false"),
        ({"constructor": 1}, "this page has no setting 'constructor'"),
    ]:
        with pytest.raises(Exception, match=re.escape(message)):
            page.evaluate(f"sim.set({json.dumps(changes)})")
    assert page.evaluate("sim.get('cohesion.weight')") == sim.scene.cohesion.weight


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"predators": {"count": 1, "catches": True}}, "its hunters catch birds"),
        ({"events": [{"time": 2, "over": 1, "set": {"cohesion.weight": 3}}]}, "its event at 2 s eases cohesion.weight"),
        ({"events": [{"time": 2, "set": {"flock.count": 9}}]}, "changes flock.count"),
        ({"events": [{"time": 2, "set": {"world.size": [9, 9, 9]}}]}, "it changes world.size"),
        ({"events": [{"time": 2, "set": {"perception.delay": 0.1}}]}, "it changes perception.delay"),
        ({"events": [{"time": 2, "set": {"predators.attack": True}}]}, "it sets predators.attack"),
        ({"lesson": [{"set": {"flock.model.path": "crow"}}]}, "it sets flock.model.path"),
        ({"engine": "numpy"}, 'its engine is "numpy"'),
        ({"behaviors.breed": {}}, "its birds are born"),
        ({"behaviors.touching": {}}, "Voronoi"),
        ({"behaviors.choosy": {}}, "choosy has an `on`"),
    ],
)
def test_a_scene_that_needs_python_between_steps_says_why(changes, reason):
    @behavior
    def breed(bird):
        bird.spawn(bird.id == 0)

    @behavior
    def touching(bird):
        return bird.neighbors(voronoi=True).count * bird.up

    @behavior(on=lambda context: context.settings.cohesion.radius > 3)
    def choosy(bird):
        return bird.up

    with pytest.raises(NotLiveError, match=reason):
        live_content(flock3d.load_scene("boids", changes))


def test_with_too_many_switches_a_page_stays_live_and_keeps_the_sliders(monkeypatch):
    define_own_rules()
    monkeypatch.setattr(offers, "MAX_PLANS", 2 * 128)  # room for one beyond the three rules and Land
    found = offers.Offers.of(flock3d.load_scene("boids", {"behaviors.rest": {}}))
    assert [key for key in found.axes if "rest" in key] == ["behaviors.rest.dives"]
    assert "behaviors.rest.lift" in found.arguments


def test_the_content_holds_no_address_and_no_leftover_memory_so_it_is_the_same_each_time():
    scene = flock3d.load_scene("pole", {"flock.count": 10})
    first = live_content(scene)
    start(scene="pole").step(20)
    assert pack(live_content(scene)) == pack(first)


def test_a_number_that_looks_like_a_pointer_is_left_alone():
    target = np.ones(4, np.float32)
    words = np.array([address_of(target) + 4] * 2)
    image = Image([address_of(words)], (words, target), (), {address_of(words) + 8}, base=0)
    assert image.data[:16].view(np.int64).tolist() == [image.moved(address_of(target)) + 4, words[1]]
