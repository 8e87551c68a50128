"""What the page works out in JavaScript, against the Python that the desktop uses."""

import numpy as np
import pytest

import flock3d
from flock3d.analysis.measures.table import SOLO_MEASURES
from flock3d.app.overlays.explanation import explain
from flock3d.behaviors.columns import State
from flock3d.scene.keys import with_changes
from flock3d.sim.steering_report import Contribution, SteeringReport
from flock3d.web.payload import pack
from flock3d.web.view import view_settings
from tests.helpers import start, with_birds

MEASURE = """async (text) => {
    const { frame, names, view, period } = await (await import("flock3d/payload.js")).unpack(text);
    return (await import("flock3d/measuring/measures.js")).measure(frame, names, view, period);
}"""
EXPLAIN = """async (cases) => {
    const { explain } = await import("flock3d/interface/explanation.js");
    return cases.map((each) => explain(...each));
}"""
SMALL = {"world.size": [24, 14, 20], "flock.count": 150, "measures.linking_distance": 2.2, "engine": "numpy"}


@pytest.mark.parametrize(
    "changes",
    [
        {"measures.collision_distance": 1.5},
        {"world.boundary": "wrap", "measures.collision_distance": 1.5},
        {"world.boundary": "wrap", "measures.collision_distance": 13, "measures.linking_distance": 3},
        {"world.boundary": "wrap", "world.flat": True, "measures.linking_distance": 1.5},
        {"measures.species": "all", "species.gulls.count": 40, "predators.count": 2},
        {"flock.count": 2},
        {"flock.count": 1},
        {"flock.count": 0},
    ],
)
def test_the_measures_are_the_desktops(bare_page, changes):
    frame = start(SMALL | changes).frame
    states = np.where(np.arange(len(frame.birds)) % 7 == 3, State.PERCHED.value, State.FLYING.value)
    velocities = frame.birds.velocities * (np.arange(len(frame.birds)) != 5)[:, None]  # one has no heading
    frame = with_birds(frame, states=states, velocities=velocities)
    species = [
        {"name": name, "positions": b.positions, "velocities": b.velocities, "states": b.states.astype(np.int32)}
        for name, b in frame.species.items()
    ]
    given = {"names": SOLO_MEASURES, "view": view_settings(frame.scene), "period": frame.world.box.period}
    found = bare_page.evaluate(MEASURE, pack({"frame": {"species": species}, **given}))
    expected = flock3d.measure(frame)
    assert found == pytest.approx({name: getattr(expected, name) for name in SOLO_MEASURES}, rel=1e-5, nan_ok=True)


def test_a_bird_turns_for_the_reason_that_the_desktop_gives(bare_page):
    rng = np.random.default_rng(1)
    frame = start(SMALL).frame
    frame = with_birds(frame, states=rng.choice(4, len(frame.birds), p=[0.85, 0.05, 0.05, 0.05]))
    cases = []
    expected = []
    for id in frame.birds.ids:
        bird = frame.find(id)
        bird = bird._replace(species=with_changes(bird.species, {"rules": "vicsek"})) if id == 0 else bird
        pushes = rng.normal(size=(4, 3)) * rng.choice([0.03, 3])
        contributions = [Contribution(str(n), push, push, f"for {n}") for n, push in enumerate(pushes)]
        budget = float(rng.choice([20, np.inf]))
        expected.append(explain(bird, SteeringReport(id, budget, contributions, {}, {})))
        steering = [{"granted": each.granted.tolist(), "purpose": each.purpose} for each in contributions]
        state, heading = int(bird.alone.states[0]), bird.alone.headings[0].tolist()
        cases.append([state, heading, {"budget": budget, "contributions": steering}, bool(id == 0)])
    assert bare_page.evaluate(EXPLAIN, cases) == expected
    assert len(set(expected)) > 30
